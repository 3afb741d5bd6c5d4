// Puts strings and integers into a message. The oldest libstdc++ that ompc supports has no
// <format>.
#pragma once

#include <string>
#include <string_view>

namespace ompc {

/// `pattern` with each {} replaced by the next of `values`. It is a lambda so that a std::string
/// among them cannot bring in std::format.
inline constexpr auto format = [](std::string_view pattern, const auto &...values) -> std::string {
  std::string text;
  auto put = [&]<class Value>(const Value &value) {
    size_t gap = pattern.find("{}");
    text += pattern.substr(0, gap);
    pattern.remove_prefix(gap + 2);
    if constexpr (std::is_integral_v<Value>)
      text += std::to_string(value);
    else
      text += value;
  };
  (put(values), ...);
  return text += pattern;
};

} // namespace ompc
