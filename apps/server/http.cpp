#include "http.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <chrono>
#include <list>
#include <thread>

#include "topicsmith/base/strings.h"
#include "topicsmith/store/json.h"

namespace topicsmith::server {
namespace {

namespace http = boost::beast::http;
using Clock = std::chrono::steady_clock;

constexpr std::size_t kMaxBodyBytes = std::size_t{16} << 20;
constexpr std::chrono::seconds kTransferTime{10};  // to receive a request, and again to send its answer
constexpr std::chrono::seconds kWorkTime{120};     // after which a request's context is cancelled
constexpr std::size_t kMaxConnections = 128;

/// One client. Its thread ends with it.
class Connection {
 public:
  Connection(int socket, const HttpServer::Gate& gate, const HttpServer::Handler& handler)
      : socket_(socket), thread_([this, &gate, &handler] {
          serve(gate, handler);
          done_ = true;
        }) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() {
    cancelled_ = true;
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  /// Cancels the work once it is overdue. Returns whether the connection has ended.
  bool watch() {
    if (Clock::now() > start_ + kWorkTime) cancelled_ = true;
    return done_;
  }

 private:
  [[nodiscard]] bool wait_for(short event, Clock::time_point deadline) const {
    pollfd wanted{socket_, event, 0};
    const auto left = std::chrono::duration_cast<std::chrono::milliseconds>(deadline - Clock::now()).count();
    return left > 0 && poll(&wanted, 1, static_cast<int>(left)) > 0;
  }

  bool receive(std::string& bytes, Clock::time_point deadline) const {
    std::array<char, 1 << 16> piece{};
    const ssize_t size = wait_for(POLLIN, deadline) ? recv(socket_, piece.data(), piece.size(), 0) : 0;
    if (size > 0) bytes.append(piece.data(), static_cast<std::size_t>(size));
    return size > 0;
  }

  void send_all(std::string_view bytes) const {
    for (const Clock::time_point deadline = Clock::now() + kTransferTime;
         !bytes.empty() && wait_for(POLLOUT, deadline);) {
      const ssize_t size = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (size < 0 && errno != EAGAIN) return;
      bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    }
  }

  /// Feeds the parser until `is_enough`. Gives the refusal, if it comes to one.
  std::optional<Response> read_until(const auto& is_enough) {
    while (!is_enough()) {
      boost::beast::error_code error = http::error::need_more;
      if (!unparsed_.empty()) unparsed_.erase(0, parser_.put(boost::asio::buffer(unparsed_), error));
      if (error == http::error::body_limit) return too_large();
      if (error && error != http::error::need_more)
        return Response::error(400, "that is not an HTTP request: " + error.message());
      if (error && !receive(unparsed_, start_ + kTransferTime))
        return Response::error(408, "the request did not arrive in time");
    }
    return std::nullopt;
  }

  static Response too_large() {
    return Response::error(413, fmt::format("a request may have up to {} MB", kMaxBodyBytes >> 20));
  }

  Response answer(const HttpServer::Gate& gate, const HttpServer::Handler& handler) {
    parser_.header_limit(16 << 10);
    parser_.body_limit(kMaxBodyBytes);
    if (auto refusal = read_until([&] { return parser_.is_header_done(); })) return *refusal;
    Request request{std::string(parser_.get().method_string()), std::string(parser_.get().target())};
    for (const auto& field : parser_.get()) {
      std::string& value = request.headers[ascii_lower(std::string(field.name_string()))];
      value += (value.empty() ? "" : ", ") + std::string(field.value());
    }
    if (auto refusal = gate(request)) return *refusal;
    if (parser_.content_length().value_or(0) > kMaxBodyBytes) return too_large();
    if (ascii_lower(request.header("expect")) == "100-continue") send_all("HTTP/1.1 100 Continue\r\n\r\n");
    if (auto refusal = read_until([&] { return parser_.is_done(); })) return *refusal;
    request.body = std::move(parser_.get().body());
    return handler(request, {.cancelled = &cancelled_});
  }

  void serve(const HttpServer::Gate& gate, const HttpServer::Handler& handler) {
    Response response;
    try {
      response = answer(gate, handler);
    } catch (const std::exception& error) {
      response = Response::error(500, error.what());
    }
    send_all(
        fmt::format("HTTP/1.1 {} {}\r\nContent-Type: {}; charset=utf-8\r\nContent-Length: {}\r\n"
                    "Content-Security-Policy: {}; frame-ancestors 'none'\r\nX-Content-Type-Options: nosniff\r\n"
                    "Referrer-Policy: no-referrer\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n{}",
                    response.status, std::string(http::obsolete_reason(http::int_to_status(response.status))),
                    response.type, response.body.size(), response.policy, response.body));
    // Closing with unread bytes would reset the connection, and the client would lose the answer.
    shutdown(socket_, SHUT_WR);
    for (const Clock::time_point deadline = Clock::now() + kTransferTime / 5; receive(unparsed_, deadline);)
      unparsed_.clear();
  }

  int socket_;
  Clock::time_point start_ = Clock::now();
  http::request_parser<http::string_body> parser_;
  std::string unparsed_;
  std::atomic<bool> cancelled_;
  std::atomic<bool> done_;
  std::thread thread_;
};

}  // namespace

Response Response::error(int status, const std::string& message) {
  return {status, R"({"error":)" + display_json(message) + "}"};
}

HttpServer::HttpServer(int port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
  sockaddr_in address{
      .sin_family = AF_INET, .sin_port = htons(static_cast<std::uint16_t>(port)), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  const int yes = 1;
  setsockopt(socket_, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  if (bind(socket_, reinterpret_cast<sockaddr*>(&address), size) != 0 || listen(socket_, SOMAXCONN) != 0 ||
      getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size) != 0) {
    const std::string cause = std::generic_category().message(errno);
    close(socket_);
    throw Error(
        fmt::format("cannot listen on port {}: {}. Name another, or --port 0 for any that is free", port, cause));
  }
  port_ = ntohs(address.sin_port);
}

HttpServer::~HttpServer() { close(socket_); }

void HttpServer::run(const Gate& gate, const Handler& handler, const std::atomic<bool>& stop) const {
  std::list<Connection> connections;
  while (!stop) {
    connections.remove_if([](Connection& connection) { return connection.watch(); });
    const bool has_room = connections.size() < kMaxConnections;  // others wait in the system's queue
    pollfd arrival{socket_, POLLIN, 0};
    if (poll(&arrival, has_room ? 1 : 0, has_room ? 100 : 5) <= 0) continue;
    const int client = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC);
    if (client >= 0) connections.emplace_back(client, gate, handler);
  }
}

}  // namespace topicsmith::server
