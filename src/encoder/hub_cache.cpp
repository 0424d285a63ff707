#include "topicsmith/encoder/hub_cache.h"

#include <fmt/core.h>

#include <fstream>
#include <thread>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/environment.h"
#include "topicsmith/base/system/file_lock.h"
#include "topicsmith/base/system/process.h"

namespace topicsmith {
namespace {

namespace fs = std::filesystem;

fs::path hub_cache_folder() {
  const std::optional<std::string> home = environment_variable("HOME");
  for (const auto& [variable, below] : {std::pair("HF_HUB_CACHE", ""),
                                        {"HUGGINGFACE_HUB_CACHE", ""},
                                        {"HF_HOME", "hub"},
                                        {"XDG_CACHE_HOME", "huggingface/hub"},
                                        {"HOME", ".cache/huggingface/hub"}}) {
    if (const auto folder = environment_variable(variable))
      return fs::absolute(home && folder->starts_with("~/") ? *home + folder->substr(1) : *folder) / below;
  }
  throw Error("there is no home folder for the Hugging Face cache. Set HF_HOME");
}

std::string cache_name(std::string repository) {
  if (const std::size_t slash = repository.find('/'); slash != std::string::npos) repository.replace(slash, 1, "--");
  return "models--" + repository;
}

/// So that another process sees the old one or the new one.
void put_in_place(const fs::path& path, FunctionRef<void(const fs::path& unfinished)> make) {
  fs::create_directories(path.parent_path());
  const fs::path unfinished = fmt::format("{}.{:016x}.incomplete", path.native(), secret_bits());
  make(unfinished);
  fs::rename(unfinished, path);
}

void put_text(const fs::path& path, std::string_view text) {
  put_in_place(path, [&](const fs::path& unfinished) { File(unfinished, File::Mode::kCreate).write(text); });
}

}  // namespace

CachedModel::CachedModel(std::string repository, const std::optional<std::string>& revision, const Context& context)
    : repository_(std::move(repository)),
      context_(context),
      server_(context),
      root_(hub_cache_folder() / cache_name(repository_)),
      commit_(revision.value_or("")) {
  if (!revision) std::ifstream(root_ / "refs" / "main") >> commit_;
  if (!is_hub_commit(commit_)) commit_.clear();
  is_latest_ = commit_.empty();
}

std::optional<fs::path> CachedModel::find(std::string_view file) const {
  if (!is_plain_hub_path(file))
    throw InputError({repository_}, "it names the file " + quote(file) + ", which no model can have");
  return !commit_.empty() && fs::is_regular_file(folder() / file) ? std::optional(folder() / file) : std::nullopt;
}

bool CachedModel::is_known_absent(std::string_view file) const {
  return !commit_.empty() && fs::exists(root_ / ".no_exist" / commit_ / file);
}

void CachedModel::fetch_blob(const HubFile& remote, std::string_view file) const {
  const fs::path blob = root_ / "blobs" / remote.etag;
  const fs::path lock_path = root_.parent_path() / ".locks" / root_.filename() / (remote.etag + ".lock");
  for (const fs::path& path : {blob, lock_path}) fs::create_directories(path.parent_path());
  std::unique_ptr<FileLock> lock;
  while (!(lock = FileLock::try_take(lock_path, /*removes_file=*/false))) {  // Python's client expects it to stay
    context_.report(fmt::format("Waiting for another download of {}", file), std::nullopt);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  if (fs::exists(blob) && fs::file_size(blob) == remote.bytes && matches_etag(blob, remote.etag, context_)) return;
  const fs::path unfinished = blob.native() + ".incomplete";
  server_.download(remote, unfinished, fmt::format("Fetching {}", file));
  File(unfinished, File::Mode::kRead).sync();
  fs::rename(unfinished, blob);
}

std::optional<fs::path> CachedModel::fetch(std::string_view file) {
  std::optional<fs::path> held = find(file);
  // A blob is named by its hash. A copy in place of the link, as on a disk without links, cannot be checked.
  if (held && matches_etag(*held, fs::canonical(*held).filename().native(), context_)) return held;
  if (!held && is_known_absent(file)) return std::nullopt;
  try {
    const std::string revision = commit_.empty() ? "main" : commit_;
    const auto remote = server_.find(repository_, revision, file);
    if (!remote) {
      if (file == kModelConfig) server_.refuse_name(repository_, revision);
      if (held) throw NetworkError("the hub no longer has it");
      absent_.emplace_back(file);
      return std::nullopt;
    }
    commit_ = remote->commit;
    fetch_blob(*remote, file);
    fs::path link = folder() / file;
    const fs::path target = (root_ / "blobs" / remote->etag).lexically_relative(link.parent_path());
    put_in_place(link, [&](const fs::path& unfinished) { fs::create_symlink(target, unfinished); });
    return link;
  } catch (const NetworkError& error) {
    const std::string need = held ? held->native() + " is damaged, and cannot be fetched again"
                                  : fmt::format("{} of {} is not in {}, and cannot be fetched", file, repository_,
                                                root_.parent_path().native());
    throw Error(
        fmt::format("{}: {}. Try again where {} can be reached, set HF_ENDPOINT to a mirror, or give ‹encoder› "
                    "a folder with the model",
                    need, error.what(), server_.endpoint()));
  }
}

void CachedModel::finish() const {
  try {
    for (const std::string& file : absent_) put_text(root_ / ".no_exist" / commit_ / file, "");
    if (is_latest_) put_text(root_ / "refs" / "main", commit_);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a cache that is read-only still serves
  }
}

}  // namespace topicsmith
