#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "topicsmith/encoder/hub_http.h"

namespace topicsmith {

/// What the hub says of one file. The commit and the etag are safe as names of files.
struct HubFile {
  std::string url;
  std::string commit;
  std::string etag;
  std::uint64_t bytes = 0;
};

bool is_hub_commit(std::string_view text);
/// Whether it has only letters, digits and ._- between single slashes, and no part that starts with a dot.
bool is_plain_hub_path(std::string_view path);

/// An etag of 64 hex digits is the file's SHA-256, and one of 40 its SHA-1 as a git blob. Any other says nothing.
bool matches_etag(const std::filesystem::path& file, std::string_view etag, const Context& context);

/// The Hugging Face hub, or the mirror that HF_ENDPOINT names. Nothing else in the library uses the network.
class HubServer {
 public:
  explicit HubServer(const Context& context);

  [[nodiscard]] const std::string& endpoint() const { return endpoint_; }

  /// Nothing if there is no such file.
  [[nodiscard]] std::optional<HubFile> find(std::string_view repository, std::string_view revision,
                                            std::string_view file) const;
  /// Completes the file at `path`, which may hold the start of it, and checks it. Wrong bytes are not left there.
  void download(const HubFile& file, const std::filesystem::path& path, std::string_view stage) const;
  [[noreturn]] void refuse_name(std::string_view repository, std::string_view revision) const;

 private:
  [[nodiscard]] HttpAnswer ask(HttpRequest request, HttpSink on_body) const;
  void download_rest(const HubFile& file, const std::filesystem::path& path, std::string_view stage) const;

  const Context& context_;
  std::string endpoint_;
};

}  // namespace topicsmith
