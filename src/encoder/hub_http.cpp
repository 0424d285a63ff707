#include "topicsmith/encoder/hub_http.h"

#include <curl/curl.h>

#include <algorithm>
#include <array>
#include <exception>
#include <memory>

#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/environment.h"

namespace topicsmith {
namespace {

template <class Function>
Function* curl_function(const char* name) {
  for (const char* library : {"libcurl.so.4", "libcurl-gnutls.so.4"}) {
    if (void* found = library_function(library, name)) return reinterpret_cast<Function*>(found);
  }
  throw Error(
      "fetching a model needs libcurl. Install the package libcurl4, or give ‹encoder› a folder with the model");
}

/// Loaded when it is first needed: linked, its thirty libraries would slow the start of every command.
struct Curl {
  Curl() { curl_function<decltype(curl_global_init)>("curl_global_init")(CURL_GLOBAL_DEFAULT); }

  decltype(curl_easy_init)* open = curl_function<decltype(curl_easy_init)>("curl_easy_init");
  decltype(curl_easy_cleanup)* close = curl_function<decltype(curl_easy_cleanup)>("curl_easy_cleanup");
  decltype(curl_easy_setopt)* set = curl_function<decltype(curl_easy_setopt)>("curl_easy_setopt");
  decltype(curl_easy_perform)* perform = curl_function<decltype(curl_easy_perform)>("curl_easy_perform");
  decltype(curl_easy_strerror)* describe = curl_function<decltype(curl_easy_strerror)>("curl_easy_strerror");
  decltype(curl_slist_append)* append = curl_function<decltype(curl_slist_append)>("curl_slist_append");
  decltype(curl_slist_free_all)* free_list = curl_function<decltype(curl_slist_free_all)>("curl_slist_free_all");
};

/// What libcurl's callbacks share. An exception must not pass through its C.
struct CurlTransfer {
  HttpSink on_body;
  const Context& context;
  HttpAnswer answer;
  std::exception_ptr failure;

  static bool attempt(void* self, FunctionRef<void(CurlTransfer&)> work) {
    auto& transfer = *static_cast<CurlTransfer*>(self);
    try {
      work(transfer);
    } catch (...) {
      transfer.failure = std::current_exception();
    }
    return transfer.failure == nullptr;
  }

  static std::size_t header(char* bytes, std::size_t /*one*/, std::size_t size, void* self) {
    const std::string_view line(bytes, size);
    const auto read = [&](CurlTransfer& transfer) {
      if (const auto words = split(line); line.starts_with("HTTP/") && words.size() > 1) {
        transfer.answer = {static_cast<int>(parse_count(words[1]).value_or(0))};
      } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
        transfer.answer.headers[ascii_lower(line.substr(0, colon))] = trim(line.substr(colon + 1));
      }
    };
    return attempt(self, read) ? size : 0;
  }

  static std::size_t body(char* bytes, std::size_t /*one*/, std::size_t size, void* self) {
    const std::string_view piece(bytes, size);
    return attempt(self, [&](CurlTransfer& transfer) { transfer.on_body(transfer.answer, piece); }) ? size : 0;
  }

  static int tick(void* self, curl_off_t /*any*/, curl_off_t /*any*/, curl_off_t /*any*/, curl_off_t /*any*/) {
    return attempt(self, [](CurlTransfer& transfer) { transfer.context.check(); }) ? 0 : 1;
  }
};

HttpAnswer curl_request(const HttpRequest& request, HttpSink on_body, const Context& context) {
  static const Curl kCurl;
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, kCurl.free_list);
  for (const auto& [name, value] : request.headers)
    headers.reset(kCurl.append(headers.release(), std::string(name).append(": ").append(value).c_str()));
  CurlTransfer transfer{on_body, context};
  std::array<char, CURL_ERROR_SIZE> cause{};
  const std::unique_ptr<CURL, void (*)(CURL*)> handle(kCurl.open(), kCurl.close);
  const auto set = [&](CURLoption option, auto value) { kCurl.set(handle.get(), option, value); };
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_NOBODY, request.is_head ? 1L : 0L);
  set(CURLOPT_HTTPHEADER, headers.get());
  if (request.certificates) set(CURLOPT_CAINFO, request.certificates->c_str());
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, std::min<long>(request.timeout, 15));
  set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(CURLOPT_LOW_SPEED_TIME, static_cast<long>(request.timeout));
  set(CURLOPT_ERRORBUFFER, cause.data());
  set(CURLOPT_HEADERFUNCTION, &CurlTransfer::header);
  set(CURLOPT_WRITEFUNCTION, &CurlTransfer::body);
  set(CURLOPT_XFERINFOFUNCTION, &CurlTransfer::tick);
  set(CURLOPT_NOPROGRESS, 0L);
  for (const CURLoption option : {CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA}) set(option, &transfer);
  const CURLcode status = kCurl.perform(handle.get());
  if (transfer.failure != nullptr) std::rethrow_exception(transfer.failure);
  if (status != CURLE_OK) throw NetworkError(cause[0] == '\0' ? kCurl.describe(status) : cause.data());
  return transfer.answer;
}

}  // namespace

HttpClient& http_client() {
  static HttpClient client = curl_request;
  return client;
}

}  // namespace topicsmith
