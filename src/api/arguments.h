#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topicsmith {

/// The members of a JSON object, each of which must be read. Null stands for absent, a list of one may be written as
/// its item, and a number is accepted as text. Anything else throws a UsageError that names the key.
class Arguments {
 public:
  Arguments(std::string_view json, bool may_name_files);
  Arguments(const Arguments&) = delete;
  Arguments& operator=(const Arguments&) = delete;
  ~Arguments();

  std::optional<std::string> text(const std::string& key);
  std::string required(const std::string& key);
  std::vector<std::string> texts(const std::string& key);
  std::optional<double> number(const std::string& key);
  std::optional<int> integer(const std::string& key, int least = 0, int most = std::numeric_limits<int>::max());
  std::vector<int> integers(const std::string& key, int least, int most);
  bool flag(const std::string& key, bool usual = false);
  /// A member that is an object itself, as JSON; "{}" if it is absent.
  std::string object(const std::string& key);
  /// An object whose members are texts or lists of them.
  std::vector<std::pair<std::string, std::string>> pairs(const std::string& key);

  std::optional<std::string> path(const std::string& key);
  std::string required_path(const std::string& key);
  std::vector<std::string> paths(const std::string& key);

  std::size_t count(const std::string& key, std::size_t usual, int least = 0,
                    int most = std::numeric_limits<int>::max()) {
    const std::optional<int> given = integer(key, least, most);
    return given ? static_cast<std::size_t>(*given) : usual;
  }

  /// Sets the target to what `parse` makes of the text, if there is one.
  void parse(const std::string& key, auto& target, const auto& parse) {
    if (const std::optional<std::string> given = text(key)) target = parse(*given);
  }

  /// Throws for a member that was not read.
  void finish() const;

 private:
  struct Members;
  std::unique_ptr<Members> members_;
  bool may_name_files_;
};

}  // namespace topicsmith
