#include "description.h"

#include "flags.h"
#include "topicsmith/store/json_struct.h"

namespace topicsmith {

void for_each_member(const Option& value, auto&& visit) {
  TOPICSMITH_VISIT_EACH(name, help, group, type, is_list, takes_table, default_value, usual, choices, required,
                        in_command)
  visit("names_files", value.names_file != nullptr);
}

std::string cli::describe_fronts() {
  Json described;
  TypeNames types;
  for (const Operation& operation : all_operations()) {
    described["operations"][std::string(operation.name)] = {{"summary", operation.summary},
                                                            {"options", prepare_call(&operation)->options.all()},
                                                            {"result", operation.result_type(types)}};
  }
  described["types"] = types;
  for (const Command& command : all_commands()) {
    for (const Form& form : command.forms) {
      Json flags = Json::array();
      for (const Flag& flag : flags_of(form)) {
        flags.push_back({{"spelling", flag.spelling},
                         {"key", flag.key},
                         {"label", flag.label},
                         {"help", flag.help},
                         {"is_repeated", flag.is_repeated}});
      }
      described["forms"].push_back({{"command", command.name},
                                    {"summary", command.summary},
                                    {"workspace", command.workspace},
                                    {"operation", form.instead != nullptr ? "" : form.operation},
                                    {"chosen_by", form.chosen_by},
                                    {"flags", flags}});
    }
  }
  return described.dump(2) + "\n";
}

}  // namespace topicsmith
