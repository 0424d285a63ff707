#pragma once

#include "topicsmith/workspace/calls/result_json.h"
#include "topicsmith/workspace/calls/result_types.h"
#include "topicsmith/workspace/calls/shared_options.h"

namespace topicsmith {

/// The operation NAME is declared in operations/NAME.cpp, by a function NAME_operation() that returns this.
///
/// `Declared` holds the options' variables. It has `run(const Call&)`, which returns a struct whose members
/// TOPICSMITH_MEMBERS lists, and if it takes options, `declare(OptionTable&)`. A heavy one says so by `kIsHeavy`.
template <class Declared>
Operation operation(std::string_view summary, std::string_view example = "") {
  using Value = decltype(std::declval<Declared>().run(std::declval<const Call&>()));
  const auto declare = [](PreparedCall& call) {
    const auto declared = std::make_shared<Declared>();
    if constexpr (requires { declared->declare(call.options); }) declared->declare(call.options);
    call.run = [declared](const Call& running) {
      Value value = declared->run(running);
      std::vector<std::string> notes;
      if constexpr (requires { value.notes; }) notes = value.notes;
      return Result{std::move(value), std::move(notes), write_result<Value>};
    };
  };
  constexpr bool kIsHeavy = requires { requires Declared::kIsHeavy; };
  return {summary, example, declare, typescript_type<Value>, kIsHeavy};
}

}  // namespace topicsmith
