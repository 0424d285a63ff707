#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "topicsmith/base/context.h"
#include "topicsmith/base/function_ref.h"

namespace topicsmith {

using HttpHeaders = std::map<std::string, std::string>;  // by names in lower case

struct HttpRequest {
  std::string url;
  bool is_head = false;
  HttpHeaders headers;
  int timeout = 30;                         // seconds of silence
  std::optional<std::string> certificates;  // a file, in place of the system's
};

struct HttpAnswer {
  int status = 0;
  HttpHeaders headers;
};

/// No answer came, or it broke off.
class NetworkError : public Error {
 public:
  using Error::Error;
};

using HttpSink = FunctionRef<void(const HttpAnswer& answer, std::string_view piece)>;

/// Makes one request, through the proxy that the environment names, and follows no redirect.
using HttpClient = std::function<HttpAnswer(const HttpRequest& request, HttpSink on_body, const Context& context)>;

/// By default the system's libcurl. A program that has a client of its own may set it here before its first call.
HttpClient& http_client();

}  // namespace topicsmith
