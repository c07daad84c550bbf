#pragma once

namespace earshot {

/// One number of a stored object: how the file and a form both know it.
template <typename Owner>
struct NumberKey {
  float Owner::*value;
  const char* key;
  const char* title;
  const char* unit;
  float lowest;
  float highest;
  int decimals;
  const char* meaning;
};

}  // namespace earshot
