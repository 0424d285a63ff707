#pragma once

namespace topicsmith {

/// Asks for huge pages at the start of the heap, since faults of single pages are a sixth of a short command. It
/// changes the allocator's settings, so it is for a program to call, before any thread starts.
void prefer_huge_heap();

}  // namespace topicsmith
