#pragma once

#include <cstdint>
#include <memory>

namespace topicsmith {

/// The bytes that this process can count on: the machine's, or its container's limit if that is lower.
std::uint64_t machine_memory();

/// Lets go of the pages of a mapped file, which are read again if they are needed.
void release_mapped(const void* mapping, std::size_t bytes);

/// Zeros, aligned to a page. A page takes memory only once it is touched.
std::shared_ptr<void> reserve_zeros(std::size_t bytes);

/// Only a hint, which the system may ignore.
void prefer_huge_pages(void* memory, std::size_t bytes);

}  // namespace topicsmith
