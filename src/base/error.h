#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace topicsmith {

/// The base of all that the library throws. Messages are for users: they give the cause and the way out.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A setting is invalid, or does not suit the data.
class UsageError : public Error {
 public:
  using Error::Error;
};

struct SourceLine {
  std::string file;
  std::uint64_t line = 0;  // from 1; 0 stands for the whole file

  [[nodiscard]] std::string describe() const;
};

/// A user's file cannot be read.
class InputError : public Error {
 public:
  InputError(const SourceLine& place, std::string_view cause);
};

/// A stored file is missing, cut or altered.
class DamageError : public Error {
 public:
  DamageError(std::string_view file, std::string_view cause);
};

class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

/// Throws an Error such as "cannot write FILE: No space left on device", from errno.
[[noreturn]] void throw_system_error(std::string_view action, std::string_view file);

}  // namespace topicsmith
