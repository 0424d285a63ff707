#pragma once

#include <mutex>

#include "kept_files.h"

// What the pages would lose on a reload. All texts here are JSON.
namespace topicsmith::server {

/// What was typed or ticked and not yet saved. Each key has a file, so no writer can lose another's.
class Drafts {
 public:
  explicit Drafts(const std::filesystem::path& root) : files_(root, "drafts") {}

  std::string all();
  /// Sets the keys of an object, and forgets those that are null.
  void set(const std::string& changes);

 private:
  std::mutex mutex_;
  KeptFiles files_;
};

/// The results of the latest jobs. A file has a line that describes the job, and then its result.
class Results {
 public:
  explicit Results(const std::filesystem::path& root) : root_(root), files_(root, "results") {}

  /// Oldest first.
  std::string list();
  std::optional<std::string> find(std::uint64_t number);
  /// Gives its number, unless it is too large to keep.
  std::optional<std::uint64_t> add(const std::string& operation, const std::string& arguments,
                                   const std::string& result);

 private:
  std::map<std::uint64_t, std::uint64_t> sizes_by_number();

  std::filesystem::path root_;
  std::mutex mutex_;
  KeptFiles files_;
};

}  // namespace topicsmith::server
