# MinGW's own mathematical functions use the x87 unit. They are slow, and their last bits differ from those of Linux's C
# library, so a rotated mesh would have another hash and its bake would be stale. Newlib has Linux's algorithms.
enter_source bookworm newlib
cd newlib/libm
# The compiler's headers go on to include MinGW's, which must not be mixed with Newlib's.
compiler_headers=$("$target-gcc-posix" -print-file-name=include)
mkdir empty && touch empty/{float,stdarg,stddef}.h
# With its own knowledge of sin and cos, the compiler would turn the body of sincos into a call of itself.
static_library newlib_math -nostdinc -isystem"$compiler_headers" -I../libc/include -Icommon \
  -fno-builtin-{sin,cos} -idirafterempty \
  -U_WIN32 -U__MINGW32__ -D_GNU_SOURCE -D_IEEE_LIBM -DWANT_ERRNO=0 -D__OBSOLETE_MATH=0 -fno-math-errno -w \
  common/{cosf,sinf,sincosf,sincosf_data,exp,exp2,exp_data,log,log_data,log2,log2_data,pow,pow_log_data}.c \
  common/sf_{exp,exp2,exp2_data,log,log_data,log2,log2_data,pow,pow_log2_data,expm1,log1p,round,lround}.c \
  common/{math_err,math_errf,s_round,s_lround}.c \
  math/{e,w}f_{acos,asin,atan2,hypot,log10}.c math/sf_{atan,tan,tanh}.c math/{kf_tan,kf_rem_pio2,ef_rem_pio2}.c \
  math/{e,w}_{atan2,log10}.c math/s_{atan,cos,sin}.c math/{w_sincos,k_cos,k_sin,k_rem_pio2,e_rem_pio2}.c \
  math/ef_sqrt.c
