#pragma once

#include <simdjson.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace topicsmith {

/// Throws an InputError about a model's file, with the way out.
[[noreturn]] void throw_damaged_model(const std::string& file, std::string_view cause);
/// `what` is such as "the activation "relu"".
[[noreturn]] void throw_unsupported_model(const std::string& file, std::string_view what);

/// All of a model's file other than its weights.
std::string read_model_file(const std::filesystem::path& path);

/// A parsed JSON file of a model. Values live as long as it does.
class ModelJson {
 public:
  using Value = simdjson::simdjson_result<simdjson::dom::element>;

  ModelJson(std::string name, const std::string& bytes);
  explicit ModelJson(const std::filesystem::path& path) : ModelJson(path, read_model_file(path)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Value root() const { return document_.root(); }

  /// Nothing if the value is absent or null. Throws if it is not a T.
  template <class T>
  [[nodiscard]] std::optional<T> find(const Value& object, std::string_view key) const {
    const Value value = object[key];
    if (value.error() != simdjson::SUCCESS || value.is_null()) return std::nullopt;
    return as<T>(value, key);
  }
  template <class T>
  [[nodiscard]] T get(const Value& object, std::string_view key) const {
    return as<T>(object[key], key);
  }
  template <class T>
  [[nodiscard]] T as(const Value& value, std::string_view what) const {
    T result{};
    if (value.get(result) != simdjson::SUCCESS) refuse(what);
    return result;
  }

  [[noreturn]] void refuse(std::string_view key) const;

 private:
  std::string name_;
  simdjson::dom::document document_;
};

}  // namespace topicsmith
