#pragma once

namespace topicsmith {

/// Asks for huge pages at the start of the heap, since faults of single pages are a sixth of a short command. It
/// changes the allocator's settings, so it is for a program to call, before any thread starts.
void prefer_huge_heap();

/// Gives freed memory back to the system. Each thread otherwise keeps what it has freed, for its own next use.
void release_freed_memory();

}  // namespace topicsmith
