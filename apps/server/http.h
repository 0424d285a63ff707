#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "topicsmith/base/context.h"
#include "topicsmith/base/system/mapped_file.h"

namespace topicsmith::server {

/// An error that has a status of its own.
class Refusal : public Error {
 public:
  Refusal(int code, const std::string& message) : Error(message), status(code) {}

  int status;
};

struct Response;

/// Takes a body of any size as it arrives. If it is cut off, `finish` is never called.
class BodySink {
 public:
  BodySink() = default;
  BodySink(const BodySink&) = delete;
  BodySink& operator=(const BodySink&) = delete;
  virtual ~BodySink() = default;

  virtual void write(std::string_view bytes) = 0;
  virtual Response finish() = 0;
};

struct Request {
  std::string method;
  std::string target;
  std::map<std::string, std::string> headers;  // by name in lower case; repeated ones are joined
  std::string body;
  std::shared_ptr<BodySink> sink;  // in place of the body
  int client_port = 0;

  [[nodiscard]] std::string header(const std::string& name) const {
    return headers.contains(name) ? headers.at(name) : "";
  }
  /// Such as GET /status.
  [[nodiscard]] std::string route() const { return method + " " + target.substr(0, target.find('?')); }
  /// Of the target's query, decoded; empty if it is absent.
  [[nodiscard]] std::string parameter(std::string_view name) const;
};

struct Response {
  int status = 200;
  std::string body;
  std::string type = "application/json";
  std::string policy = "default-src 'none'";
  std::map<std::string, std::string> headers;
  std::shared_ptr<const MappedFile> file;  // in place of the body

  static Response error(int status, const std::string& message);
};

/// HTTP/1.1 on the loopback address, with one request for each connection. Each call of the handler has its own thread.
class HttpServer {
 public:
  /// Sees a request before its body is read, and may refuse it or give it a sink.
  using Gate = std::function<std::optional<Response>(Request&)>;
  using Handler = std::function<Response(const Request&, const Context&)>;

  /// Port 0 takes any that is free.
  explicit HttpServer(int port);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  [[nodiscard]] int port() const { return port_; }

  /// Until the flag is set; it then cancels the requests under way and waits for them. A server runs only once.
  void run(const Gate& gate, const Handler& handler, const std::atomic<bool>& stop);

 private:
  struct Listener;  // keeps Asio out of this header

  std::unique_ptr<Listener> listener_;
  int port_ = 0;
};

}  // namespace topicsmith::server
