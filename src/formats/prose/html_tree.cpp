#include "topicsmith/formats/prose/html_tree.h"

#include <gumbo.h>

#include <algorithm>
#include <csetjmp>
#include <memory_resource>
#include <new>
#include <utility>

#include "topicsmith/base/system/thread_clock.h"
#include "topicsmith/formats/streams/unreadable.h"

namespace topicsmith {

/// Gumbo cannot be stopped, but it allocates for every token and keeps no other state. So the allocator watches the
/// limits and jumps out, and all is freed at once.
struct HtmlTree::Parse {
  [[noreturn]] void give_up(const char* why_kind, const char* why) {
    kind = why_kind;
    cause = why;
    std::longjmp(way_out, 1);  // NOLINT(cert-err52-cpp): only frames of C lie between
  }

  void* allocate(std::size_t size) {
    if (++allocations % 1024 == 0 && thread_seconds() > deadline) {
      give_up("too large", "its HTML is so deep or tangled that it passed the limit of time");
    }
    void* block = nullptr;
    try {
      bytes += size;
      if (bytes <= allowed_bytes) block = memory.allocate(size + 1, alignof(void*));
    } catch (const std::bad_alloc&) {
      block = nullptr;
    }
    if (block == nullptr) give_up("too large", "its HTML passed the limit of memory. Split it");
    return block;
  }

  /// Null if it gave up.
  GumboOutput* run(std::string_view html) {
    GumboOptions options = kGumboDefaultOptions;
    options.userdata = this;
    options.allocator = [](void* self, std::size_t size) { return static_cast<Parse*>(self)->allocate(size); };
    options.deallocator = [](void* /*self*/, void* /*block*/) {};
    options.max_errors = 0;  // each would copy the stack of open elements
    // An ordinary page takes 20 times its size, and a twentieth of this time.
    allowed_bytes = std::min(std::size_t{2} << 30, (std::size_t{64} << 20) + 200 * html.size());
    deadline = thread_seconds() + 2 + 0.5e-6 * static_cast<double>(html.size());
    if (setjmp(way_out) != 0) return nullptr;  // NOLINT(cert-err52-cpp)
    return gumbo_parse_with_options(&options, html.data(), html.size());
  }

  std::pmr::monotonic_buffer_resource memory;
  std::size_t bytes = 0;
  std::size_t allowed_bytes = 0;
  std::size_t allocations = 0;
  double deadline = 0;
  std::jmp_buf way_out{};
  const char* kind = "";
  const char* cause = "";
};

namespace {

thread_local HtmlTree::Parse* running_parse = nullptr;

}  // namespace

HtmlTree::HtmlTree(std::string html, const SourceLine& place)
    : html_(std::move(html)), parse_(std::make_unique<Parse>()) {
  running_parse = parse_.get();
  const GumboOutput* output = parse_->run(html_);
  running_parse = nullptr;
  if (output == nullptr) throw UnreadableFile(place, parse_->kind, parse_->cause);
  root_ = output->root;
}

HtmlTree::~HtmlTree() = default;

}  // namespace topicsmith

// The linker sends failed assertions here; see cmake/dependencies.cmake.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
extern "C" void __real___assert_fail(const char* test, const char* file, unsigned line, const char* function);
extern "C" void __wrap___assert_fail(const char* test, const char* file, unsigned line, const char* function) {
  if (topicsmith::running_parse != nullptr) {
    topicsmith::running_parse->give_up("damaged", "its HTML is too tangled to parse. Save it again from a browser");
  }
  __real___assert_fail(test, file, line, function);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
