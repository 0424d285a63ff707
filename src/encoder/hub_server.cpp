#include "topicsmith/encoder/hub_server.h"

#include <fmt/format.h>
#include <nettle/nettle-meta.h>

#include <algorithm>
#include <fstream>
#include <utility>
#include <vector>

#include "topicsmith/base/memory.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/environment.h"
#include "topicsmith/base/system/file.h"

namespace topicsmith {
namespace {

bool is_hex_of(std::string_view text, std::size_t digits) {
  return text.size() == digits && trim(text, "0123456789abcdef").empty();
}

bool is_visible_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c > ' ' && c < 127; });
}

/// The scheme, the host and the port.
std::string_view origin_of(std::string_view url) { return url.substr(0, url.find('/', url.find("://") + 3)); }

std::string redirect_target(std::string_view from, const std::string& location) {
  if (location.starts_with("//")) return std::string(from.substr(0, from.find(':') + 1)) + location;
  if (location.starts_with('/')) return std::string(origin_of(from)) + location;
  return location;
}

std::string header_of(const HttpAnswer& answer, const std::string& name, const std::string& otherwise = "") {
  const auto found = answer.headers.find(name);
  return found == answer.headers.end() ? otherwise : found->second;
}

std::optional<std::string> certificates_file() {
  for (const char* name : {"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"}) {
    if (auto file = environment_variable(name); file && std::filesystem::is_regular_file(*file)) return file;
  }
  return std::nullopt;
}

std::uint64_t size_or_zero(const std::filesystem::path& path) {
  return std::filesystem::exists(path) ? std::filesystem::file_size(path) : 0;
}

}  // namespace

bool is_hub_commit(std::string_view text) { return is_hex_of(text, 40); }

bool is_plain_hub_path(std::string_view path) {
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyz0123456789._-/";
  const std::string framed = "/" + ascii_lower(path) + "/";
  return path.size() <= 200 && framed.find_first_not_of(kAllowed) == std::string::npos &&
         framed.find("//") == std::string::npos && framed.find("/.") == std::string::npos;
}

bool matches_etag(const std::filesystem::path& file, std::string_view etag, const Context& context) {
  if (!is_hex_of(etag, 64) && !is_hex_of(etag, 40)) return true;
  const nettle_hash& hash = etag.size() == 64 ? nettle_sha256 : nettle_sha1;
  std::vector<std::uint64_t> state(hash.context_size / 8 + 1);
  const auto add = [&](std::string_view bytes) {
    hash.update(state.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
  };
  hash.init(state.data());
  if (etag.size() == 40) add(fmt::format("blob {}", std::filesystem::file_size(file)) + '\0');
  const InputFile input(file, file);
  std::vector<char> piece(std::size_t{1} << 18);
  for (std::optional<std::size_t> size; (size = input.read_some(piece)) != 0U; context.check())
    add({piece.data(), size.value_or(0)});
  std::vector<std::uint8_t> digest(hash.digest_size);
  hash.digest(state.data(), digest.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, "")) == etag;
}

HubServer::HubServer(const Context& context)
    : context_(context),
      endpoint_(trim(environment_variable("HF_ENDPOINT").value_or("https://huggingface.co"), " /")) {}

HttpAnswer HubServer::ask(HttpRequest request, HttpSink on_body) const {
  if (is_one_of(ascii_lower(environment_variable("HF_HUB_OFFLINE").value_or("")), "1 on yes true"))
    throw NetworkError("HF_HUB_OFFLINE forbids asking for it");
  const std::string token(trim(environment_variable("HF_TOKEN").value_or("")));
  if (!is_visible_ascii(token)) throw UsageError("HF_TOKEN holds more than a token");
  const auto timeout = parse_count(environment_variable("HF_HUB_DOWNLOAD_TIMEOUT").value_or(""));
  request.timeout = static_cast<int>(std::clamp<std::uint64_t>(timeout.value_or(30), 1, 3600));
  request.certificates = certificates_file();
  request.headers.insert({{"user-agent", "topicsmith"}, {"accept-encoding", "identity"}});

  HttpHeaders stated;  // by the hub itself, before it sends us on to where the bytes are
  for (int redirects = 0; redirects < 10; ++redirects) {
    if (!(request.url.starts_with("https://") || request.url.starts_with("http://")) || !is_visible_ascii(request.url))
      throw Error(fmt::format("{} is not an http or https address. Check HF_ENDPOINT", quote(request.url)));
    request.headers.erase("authorization");
    if (!token.empty() && origin_of(request.url) == origin_of(endpoint_))
      request.headers["authorization"] = "Bearer " + token;
    HttpAnswer answer = http_client()(request, on_body, context_);
    for (const char* name : {"x-repo-commit", "x-linked-etag", "x-linked-size"}) {
      if (answer.headers.contains(name)) stated.insert({name, answer.headers[name]});
    }
    const bool says_all = request.is_head && stated.size() == 3;
    if (answer.status / 100 != 3 || says_all) {
      for (const auto& [name, value] : stated) answer.headers[name] = value;
      return answer;
    }
    request.url = redirect_target(request.url, header_of(answer, "location"));
  }
  throw NetworkError("it redirects without end");
}

void HubServer::refuse_name(std::string_view repository, std::string_view revision) const {
  throw UsageError(
      fmt::format("{} offers no model {}{}, and no folder has that name. Check the name, or try ‹encoder=auto›. A "
                  "private model needs HF_TOKEN",
                  endpoint_, repository, revision == "main" ? "" : fmt::format(" at the revision {}", revision)));
}

std::optional<HubFile> HubServer::find(std::string_view repository, std::string_view revision,
                                       std::string_view file) const {
  const auto url_at = [&](std::string_view at) {
    return fmt::format("{}/{}/resolve/{}/{}", endpoint_, repository, at, file);
  };
  const HttpAnswer answer = ask({url_at(revision), true}, [](const HttpAnswer&, std::string_view) {});
  if (answer.status == 404) return std::nullopt;
  // The hub also answers so for a model that does not exist, so as not to tell of private ones.
  if (answer.status == 401 || answer.status == 403) refuse_name(repository, revision);
  if (answer.status / 100 != 2 && answer.status / 100 != 3)
    throw NetworkError(fmt::format("{} answers with the status {}", endpoint_, answer.status));
  const std::string commit = header_of(answer, "x-repo-commit");
  const std::string tag = header_of(answer, "x-linked-etag", header_of(answer, "etag"));
  const std::string etag(trim(std::string_view(tag).substr(tag.starts_with("W/") ? 2 : 0), "\""));
  const auto bytes = parse_count(header_of(answer, "x-linked-size", header_of(answer, "content-length")));
  const bool is_asked_commit = is_hub_commit(commit) && (revision == "main" || revision == commit);
  if (!is_asked_commit || !is_plain_hub_path(etag) || etag.find_first_of("/.") != std::string::npos || !bytes) {
    throw Error(
        fmt::format("{} does not answer as the Hugging Face hub does: it gives no proper commit, etag or size "
                    "for {}. Check HF_ENDPOINT, and any proxy",
                    endpoint_, file));
  }
  return HubFile{url_at(commit), commit, etag, *bytes};
}

void HubServer::download_rest(const HubFile& file, const std::filesystem::path& path, std::string_view stage) const {
  std::uint64_t held = size_or_zero(path);
  std::ofstream output(path, std::ios::binary | std::ios::app);
  if (!output) throw_system_error("write", path.native());
  if (held >= file.bytes) return;
  if (std::filesystem::space(path).available < file.bytes - held) {
    throw Error(fmt::format("{} has no room for {}. Free some, or set HF_HOME to another disk",
                            path.parent_path().native(), format_size(static_cast<double>(file.bytes))));
  }
  HttpRequest request{file.url};
  if (held > 0) request.headers["range"] = fmt::format("bytes={}-", held);
  bool is_first = true;
  const HttpAnswer last = ask(request, [&](const HttpAnswer& answer, std::string_view piece) {
    if (answer.status / 100 != 2) return;
    if (std::exchange(is_first, false) && answer.status != 206) std::filesystem::resize_file(path, held = 0);
    held += piece.size();
    if (held > file.bytes) throw NetworkError("more came than the hub had announced");
    if (!(output << piece).flush()) throw_system_error("write", path.native());
    context_.report(stage, ratio(held, file.bytes));
  });
  if (last.status / 100 != 2) throw NetworkError(fmt::format("{} answers with the status {}", endpoint_, last.status));
  if (held < file.bytes) throw NetworkError("the download was cut short");
}

void HubServer::download(const HubFile& file, const std::filesystem::path& path, std::string_view stage) const {
  constexpr int kAttempts = 3;
  for (int attempt = 1;; ++attempt) {
    const std::uint64_t held = size_or_zero(path);
    try {
      download_rest(file, path, stage);
    } catch (const NetworkError& error) {
      if (attempt < kAttempts && size_or_zero(path) > held) continue;
      throw NetworkError(
          fmt::format("the download stopped after {} of {} bytes, and the next will go on from there ({})",
                      size_or_zero(path), file.bytes, error.what()));
    }
    if (size_or_zero(path) == file.bytes && matches_etag(path, file.etag, context_)) return;
    std::filesystem::remove(path);
    // What an earlier download left may have been the wrong part.
    if (held == 0 || attempt >= kAttempts)
      throw NetworkError("what came is damaged: its hash is not the one that the hub states");
  }
}

}  // namespace topicsmith
