#include "http.h"

#include <fmt/core.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <charconv>
#include <chrono>
#include <future>
#include <limits>
#include <list>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/process.h"
#include "topicsmith/workspace/calls/service.h"

namespace topicsmith::server {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;

constexpr std::size_t kMaxBodyBytes = std::size_t{16} << 20;
constexpr std::size_t kBufferBytes = std::size_t{64} << 10;
constexpr std::chrono::seconds kTransferTime{10};  // to receive a request, and again to send its answer
constexpr std::chrono::seconds kWorkTime{120};     // after which a request's context is cancelled
constexpr std::chrono::seconds kPauseTime{60};     // between the pieces of a body that has a sink
constexpr std::chrono::seconds kClosingTime{2};
constexpr std::size_t kSlowestBytesPerSecond = 100'000;  // a long answer gets more time
constexpr std::size_t kMaxConnections = 128;

Response too_large() {
  return Response::error(413, fmt::format("a request may have up to {} MB", kMaxBodyBytes >> 20));
}

Response refusal_for(error_code error) {
  const bool is_malformed = error.category() == error_code(http::error::bad_method).category() &&
                            error != http::error::end_of_stream && error != http::error::partial_message;
  return is_malformed ? Response::error(400, "that is not an HTTP request: " + error.message())
                      : Response::error(408, "the request did not arrive in time");
}

/// What `answer` gives, or else what it throws.
auto guarded(const auto& answer) -> decltype(answer()) {
  try {
    return answer();
  } catch (const Refusal& error) {
    return Response::error(error.status, error.what());
  } catch (const std::exception& error) {
    return Response::error(500, error.what());
  }
}

/// Beast's string, which does not reserve the length that the client announces, and so can be emptied piece by piece.
struct PieceBody : http::string_body {
  struct reader : http::string_body::reader {
    using http::string_body::reader::reader;
    static void init(const boost::optional<std::uint64_t>& /*length*/, error_code& error) { error = {}; }
  };
};

/// One client, whose request is read, worked on and answered. Only the work has a thread of its own. One step is
/// pending at a time, so none refers to a connection that has ended.
class Connection {
 public:
  Connection(tcp::socket socket, const HttpServer::Gate& gate, const HttpServer::Handler& handler)
      : socket_(std::move(socket)), gate_(gate), handler_(handler) {
    close_on_exec(socket_.native_handle());
    parser_.header_limit(16 << 10);
    parser_.body_limit(std::numeric_limits<std::uint64_t>::max());
    buffer_.reserve(kBufferBytes);
    read();
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { cancelled_ = true; }

  /// Cancels what is overdue. Beast's own timeouts would close the socket, and leave no way to answer 408.
  void enforce_deadlines() {
    error_code ignored;
    if (is_overdue()) socket_.cancel(ignored);
    if (Clock::now() > start_ + kWorkTime) cancelled_ = true;
  }

  [[nodiscard]] bool has_ended() const { return ended_; }

 private:
  [[nodiscard]] bool is_overdue() const { return Clock::now() > deadline_; }

  void read() {
    http::async_read_some(socket_, buffer_, parser_, [this](error_code error, std::size_t /*bytes*/) {
      if (error || is_overdue()) {
        send(refusal_for(error));
      } else if (request_.method.empty()) {
        admit();
      } else {
        read_body();
      }
    });
  }

  /// The first read ends with the header, so a body is never held for a request that is refused.
  void admit() {
    request_ = {std::string(parser_.get().method_string()), std::string(parser_.get().target())};
    for (const auto& field : parser_.get()) {
      std::string& value = request_.headers[ascii_lower(std::string(field.name_string()))];
      value += (value.empty() ? "" : ", ") + std::string(field.value());
    }
    error_code ignored;
    request_.client_port = socket_.remote_endpoint(ignored).port();
    static constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
    if (const auto refusal = guarded([&] { return gate_(request_); })) {
      send(*refusal);
    } else if (!request_.sink && parser_.content_length().value_or(0) > kMaxBodyBytes) {
      send(too_large());
    } else if (ascii_lower(request_.header("expect")) == "100-continue") {
      asio::async_write(socket_, asio::buffer(kContinue), [this](error_code, std::size_t) { read_body(); });
    } else {
      read_body();
    }
  }

  std::optional<Response> take_piece() {
    std::string& piece = parser_.get().body();
    if (!request_.sink) return piece.size() > kMaxBodyBytes ? std::optional(too_large()) : std::nullopt;
    request_.sink->write(piece);
    piece.clear();
    deadline_ = Clock::now() + kPauseTime;
    return std::nullopt;
  }

  void read_body() {
    if (const auto refusal = guarded([&] { return take_piece(); })) {
      send(*refusal);
      return;
    }
    if (!parser_.is_done()) {
      read();
      return;
    }
    request_.body = std::move(parser_.get().body());
    work_ = std::async(std::launch::async, [this, executor = socket_.get_executor()] {
      Response response = guarded([&] { return handler_(request_, {.cancelled = &cancelled_}); });
      asio::post(executor, [this, answer = std::move(response)]() mutable { send(std::move(answer)); });
    });
  }

  void send(Response response) {
    request_.sink.reset();
    message_.result(static_cast<unsigned>(response.status));
    response_ = std::move(response);
    const std::string_view body = response_.file ? response_.file->bytes() : response_.body;
    message_.set(http::field::content_type, response_.type + (response_.file ? "" : "; charset=utf-8"));
    message_.content_length(body.size());
    for (const auto& [name, value] : response_.headers) message_.set(name, value);
    message_.set("Content-Security-Policy", response_.policy + "; frame-ancestors 'none'");
    message_.set("X-Content-Type-Options", "nosniff");
    message_.set("Referrer-Policy", "no-referrer");
    message_.set(http::field::cache_control, "no-store");
    message_.keep_alive(false);
    message_.body() = {body.data(), body.size()};
    deadline_ = Clock::now() + kTransferTime + std::chrono::seconds(body.size() / kSlowestBytesPerSecond);
    http::async_write(socket_, message_, [this](error_code error, std::size_t /*bytes*/) {
      socket_.shutdown(tcp::socket::shutdown_send, error);
      deadline_ = Clock::now() + kClosingTime;
      buffer_.clear();
      discard_rest();
    });
  }

  /// Closing with unread bytes would reset the connection, and the client would lose the answer. A browser reads it
  /// only when it has sent a whole file, so one that knows the token may take its time.
  void discard_rest() {
    if (!request_.method.empty() && response_.status != 401 && response_.status != 403)
      deadline_ = Clock::now() + kClosingTime;
    socket_.async_read_some(buffer_.prepare(kBufferBytes), [this](error_code error, std::size_t /*bytes*/) {
      ended_ = error || is_overdue();
      if (!ended_) discard_rest();
    });
  }

  tcp::socket socket_;
  const HttpServer::Gate& gate_;
  const HttpServer::Handler& handler_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point deadline_ = start_ + kTransferTime;  // of the transfer under way
  boost::beast::flat_buffer buffer_{kBufferBytes};
  http::request_parser<PieceBody> parser_;
  Request request_;
  Response response_;
  http::response<http::span_body<const char>> message_;
  bool ended_ = false;
  std::atomic<bool> cancelled_;
  std::future<void> work_;  // last, since destroying it waits for the work, which uses the others
};

}  // namespace

std::string Request::parameter(std::string_view name) const {
  const std::string_view query = std::string_view(target).substr(std::min(target.find('?'), target.size()));
  for (std::string_view pair : split(query, "?&")) {
    if (!pair.starts_with(std::string(name) + "=")) continue;
    std::string value;
    for (pair.remove_prefix(name.size() + 1); !pair.empty();) {
      unsigned char byte = 0;
      const bool is_escape = pair[0] == '%' && pair.size() >= 3 &&
                             std::from_chars(pair.data() + 1, pair.data() + 3, byte, 16).ptr == pair.data() + 3;
      value += is_escape ? static_cast<char>(byte) : pair[0];
      pair.remove_prefix(is_escape ? 3 : 1);
    }
    return value;
  }
  return "";
}

Response Response::error(int status, const std::string& message) {
  return {status, R"({"error":)" + display_string(message) + "}"};
}

struct HttpServer::Listener {
  asio::io_context events;
  tcp::acceptor acceptor{events};
};

HttpServer::HttpServer(int port) : listener_(std::make_unique<Listener>()) {
  try {
    listener_->acceptor = {listener_->events, {asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)}};
  } catch (const boost::system::system_error& error) {
    throw Error(fmt::format("cannot listen on port {}: {}. Name another, or --port 0 for any that is free", port,
                            error.code().message()));
  }
  close_on_exec(listener_->acceptor.native_handle());
  port_ = listener_->acceptor.local_endpoint().port();
}

HttpServer::~HttpServer() = default;

void HttpServer::run(const Gate& gate, const Handler& handler, const std::atomic<bool>& stop) {
  const auto keep_waiting = asio::make_work_guard(listener_->events);
  std::list<Connection> connections;
  bool accepting = false;
  while (!stop) {
    connections.remove_if([](const Connection& connection) { return connection.has_ended(); });
    for (Connection& connection : connections) connection.enforce_deadlines();
    // Clients beyond the limit wait in the system's queue.
    if (connections.size() < kMaxConnections && !std::exchange(accepting, true)) {
      listener_->acceptor.async_accept([&](error_code error, tcp::socket socket) {
        accepting = false;
        if (!error) connections.emplace_back(std::move(socket), gate, handler);
      });
    }
    listener_->events.run_one_for(std::chrono::milliseconds(100));
  }
}

}  // namespace topicsmith::server
