#include "upload_calls.h"

#include <algorithm>
#include <set>

#include "topicsmith/formats/streams/file_tree.h"
#include "topicsmith/formats/streams/foreign.h"
#include "topicsmith/store/json_struct.h"

namespace topicsmith::server {
namespace {

using Names = std::vector<std::string>;

Names names_of(const std::vector<Uploads::Entry>& entries) {
  Names names;
  for (const Uploads::Entry& entry : entries) names.push_back(entry.name);
  return names;
}

/// Files are named one by one, as a shell's pattern would, since an archive is opened only if it is named. But a
/// picture that is named is refused, and in a folder it is skipped; so a mixed handful is read as one folder.
bool is_read_as_folder(const Names& names) {
  const auto is_packed = [](const std::string& name) {
    return is_one_of(Source{.path = name}.extension(), "zip tar tgz tbz2 txz");
  };
  const auto is_foreign = [](const std::string& name) { return foreign_kind({name, name}, "").has_value(); };
  return names.size() > 1 && std::ranges::none_of(names, is_packed) && std::ranges::any_of(names, is_foreign);
}

/// A call whose options of files take the names of uploads.
class UploadCall {
 public:
  UploadCall(const Uploads& uploads, const std::string& operation, const std::string& arguments)
      : folder_(uploads.folder()), all_(names_of(uploads.entries())), call_(prepare_call(find_operation(operation))) {
    for (const char* option : {"paths", "clients", "groups", "stop_words", "lemmas"}) take_uploads(option);
    set_from_json(call_->options, arguments, {.may_name_files = false});
    if (!has_paths_) take_the_rest();
  }
  UploadCall(const UploadCall&) = delete;
  UploadCall& operator=(const UploadCall&) = delete;
  ~UploadCall() = default;

  [[nodiscard]] const PreparedCall& prepared() const { return *call_; }
  [[nodiscard]] Names used() const { return {used_.begin(), used_.end()}; }

 private:
  void take_uploads(const char* name) {
    Option& option = call_->options[name];
    option.set = [this, set = option.set](const Argument& given) {
      has_paths_ = has_paths_ || given.name == "paths";
      Json paths = Json::array();
      for (const Argument& item : Argument{given.value, given.name, given.rules, {}}.items()) {
        const std::string entry = item.text();
        if (entry == "." && is_whole_) {
          paths.push_back(folder_.native());
          continue;
        }
        if (!std::ranges::binary_search(all_, entry)) item.refuse("the name of a file or folder that was added");
        used_.insert(entry);
        paths.push_back((folder_ / entry).native());
      }
      set({given.value.is_array() ? paths : paths[0], given.name, given.rules, {}});
    };
  }

  void take_the_rest() {
    Names rest;
    std::ranges::copy_if(all_, std::back_inserter(rest),
                         [&](const std::string& name) { return !used_.contains(name) && !is_hidden_name(name); });
    if (rest.empty()) throw UsageError("no files have been added");
    is_whole_ = used_.empty() && is_read_as_folder(rest);
    used_.insert(all_.begin(), all_.end());
    set_from_typed(call_->options, {{"paths", is_whole_ ? Names{"."} : rest}});
  }

  std::filesystem::path folder_;
  Names all_;  // in order
  std::unique_ptr<PreparedCall> call_;
  std::set<std::string> used_;
  bool has_paths_ = false;
  bool is_whole_ = false;
};

std::string replaced(std::string_view text, std::string_view old_text, std::string_view new_text) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(old_text)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(new_text);
    text.remove_prefix(at + old_text.size());
  }
  return result.append(text);
}

}  // namespace

std::string list_uploads(const Uploads& uploads) {
  Json entries = Json::array();
  Uploads::Entry all;
  for (const auto& [name, is_folder, files, bytes] : uploads.entries()) {
    entries.push_back({{"name", name}, {"is_folder", is_folder}, {"files", files}, {"bytes", bytes}});
    all.files += files;
    all.bytes += bytes;
  }
  return dump_json({{"entries", entries}, {"files", all.files}, {"bytes", all.bytes}});
}

void discard_uploads(Uploads& uploads, const std::string& arguments) {
  std::optional<Names> names;
  OptionTable options;
  options("names", names, "");
  set_from_json(options, arguments);
  uploads.discard(names ? *names : names_of(uploads.entries()));
}

std::string call_on_uploads(Service& service, Uploads& uploads, Front front, const std::string& operation,
                            const std::string& arguments, const Context& context) {
  std::string result;
  const auto run = [&] {
    const UploadCall call(uploads, operation, arguments);
    result = service.run_for_json(call.prepared(), front, context);
    return call.used();
  };
  if (operation == "preview") {
    run();
  } else {
    uploads.consume(run);
  }
  return result;
}

Response without_upload_folder(Response response, const Uploads& uploads) {
  const std::string quoted = display_string(uploads.folder().native());
  const std::string folder = quoted.substr(1, quoted.size() - 2);
  response.body = replaced(replaced(response.body, folder + "/", ""), folder, "what was added");
  return response;
}

}  // namespace topicsmith::server
