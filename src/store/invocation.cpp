#include "topicsmith/store/invocation.h"

#include <utility>

#include "topicsmith/kernels/simd.h"

namespace topicsmith {
namespace {

std::function<Invocation()>& innermost_invocation() {
  thread_local std::function<Invocation()> innermost;
  return innermost;
}

}  // namespace

Invocation Invocation::current() {
  Invocation invocation = innermost_invocation() ? innermost_invocation()() : Invocation();
  invocation.version = TOPICSMITH_VERSION;
  invocation.instructions = kernels::current_simd_target();
  return invocation;
}

InvocationScope::InvocationScope(std::function<Invocation()> describe)
    : outer_(std::exchange(innermost_invocation(), std::move(describe))) {}

InvocationScope::~InvocationScope() { innermost_invocation() = std::move(outer_); }

}  // namespace topicsmith
