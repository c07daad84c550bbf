#pragma once

#include <simde/x86/sse2.h>

namespace earshot {

/// Makes the calling thread treat denormal floats as zero for the lifetime of this object. Otherwise, processing a
/// decaying signal becomes many times slower on x86 processors. On other processors it does nothing.
class FlushDenormals {
 public:
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;
#ifdef SIMDE_X86_SSE_NATIVE
  FlushDenormals() {
    _mm_setcsr(saved_ | flush_results | flush_inputs);
  }
  ~FlushDenormals() {
    _mm_setcsr(saved_);
  }

 private:
  static constexpr unsigned flush_results = 0x8000;
  static constexpr unsigned flush_inputs = 0x0040;
  unsigned saved_ = _mm_getcsr();
#else
  FlushDenormals() = default;
#endif
};

}  // namespace earshot
