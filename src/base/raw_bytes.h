#pragma once

#include <ranges>
#include <span>
#include <string_view>

namespace topicsmith {

/// The memory of an array, to hash or to store. Its items must have no padding, or equal ones could differ.
std::string_view raw_bytes(const std::ranges::contiguous_range auto& items) {
  return {reinterpret_cast<const char*>(std::ranges::data(items)), std::span(items).size_bytes()};
}

/// The same, to read into.
template <class T>
std::span<char> writable_bytes(std::span<T> items) {
  return {reinterpret_cast<char*>(items.data()), items.size_bytes()};
}

}  // namespace topicsmith
