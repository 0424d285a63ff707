#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace topicsmith {

/// How a command was called, as its revision keeps it, so that it can be run again.
struct Invocation {
  std::string operation;
  std::optional<std::string> options;  // a JSON object; none for a call from C++, and after an erasure
  std::vector<std::string> attached;   // what a program gave that JSON cannot hold, such as "tokenizer"
  std::string version;                 // of the program
  std::string instructions;            // the processor's set, on which rounding depends

  bool operator==(const Invocation&) const = default;

  /// That of the innermost InvocationScope of this thread, if there is one, with this program's version.
  static Invocation current();
};

/// While it lives, each Change that this thread opens takes what `describe` gives. So no operation has to hand that on,
/// and one that only reads pays nothing.
class InvocationScope {
 public:
  explicit InvocationScope(std::function<Invocation()> describe);
  InvocationScope(const InvocationScope&) = delete;
  InvocationScope& operator=(const InvocationScope&) = delete;
  ~InvocationScope();

 private:
  std::function<Invocation()> outer_;
};

}  // namespace topicsmith
