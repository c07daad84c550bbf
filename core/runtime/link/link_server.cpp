#include "core/runtime/link/link_server.h"

#include <fmt/format.h>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>
#include <list>
#include <thread>

#include "core/base/utf8_cut.h"
#include "core/runtime/link/frame_tap.h"
#include "core/runtime/link/link_session.h"

namespace earshot {
namespace {

using asio::ip::tcp;

/// The time that a client has for its hello, and that an admitted editor may stay silent.
constexpr double hello_timeout_s = 3;
constexpr double silence_timeout_s = 10;
constexpr size_t most_connections = 4;
/// Frames are dropped while this much is waiting for a slow editor.
constexpr size_t most_waiting_bytes = size_t{2} << 20;

double clock_s() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

tcp::endpoint endpoint_of(const LinkOptions& options) {
  constexpr size_t least_secret_bytes = 12;
  asio::error_code problem;
  const asio::ip::address address = asio::ip::make_address(options.address, problem);
  if (problem)
    throw std::invalid_argument(fmt::format(R"(address: expected an IP address, found "{}")", options.address));
  if (options.secret.size() > max_secret_bytes ||
      (!address.is_loopback() && options.secret.size() < least_secret_bytes)) {
    throw std::invalid_argument(fmt::format("secret: listening at {} needs a secret of {} to {} bytes", options.address,
                                            least_secret_bytes, max_secret_bytes));
  }
  return {address, options.port};
}

}  // namespace

/// One client's socket. It lives for as long as the server's list or an operation on the socket holds it.
class LinkConnection : public std::enable_shared_from_this<LinkConnection> {
 public:
  LinkConnection(tcp::socket socket, const LinkHost& host, std::function<void(const std::string&)> on_refusal)
      : socket_(std::move(socket)), session_(host), on_refusal_(std::move(on_refusal)) {
    asio::error_code ignored;
    socket_.set_option(tcp::no_delay(true), ignored);  // NOLINT(bugprone-unused-return-value)
  }

  [[nodiscard]] bool is_open() const { return socket_.is_open(); }
  [[nodiscard]] bool is_editor() const { return is_open() && !is_refused_ && session_.is_admitted(); }

  void read() {
    socket_.async_read_some(asio::buffer(buffer_), [self = shared_from_this()](asio::error_code problem, size_t count) {
      if (problem) {
        self->close();
        return;
      }
      self->take({self->buffer_.data(), count});
      self->read();
    });
  }

  /// Sends a message, unless the editor is too far behind.
  void offer(const LinkMessage& message) {
    if (waiting_.size() > most_waiting_bytes) return;
    waiting_ += message.bytes();
    write();
  }

  void close_if_silent() {
    if (clock_s() > deadline_s_) close();
  }

 private:
  void close() {
    asio::error_code ignored;
    socket_.close(ignored);  // NOLINT(bugprone-unused-return-value)
  }

  void take(std::string_view bytes) {
    // A refused client's bytes are still read, because closing a socket with unread bytes would discard the goodbye.
    if (is_refused_) return;
    try {
      session_.receive(bytes, clock_s(), waiting_);
      if (waiting_.size() > most_waiting_bytes + max_link_message_bytes)
        throw Error("the editor does not read its answers");
      if (session_.is_admitted()) deadline_s_ = clock_s() + silence_timeout_s;
    } catch (const std::exception& refusal) {
      is_refused_ = true;
      deadline_s_ = clock_s() + 1;
      waiting_ += LinkMessage{MessageKind::goodbye, std::string(cut_to_bytes(refusal.what(), 1000))}.bytes();
      on_refusal_(refusal.what());
    }
    write();
  }

  void write() {
    if (!sending_.empty() || waiting_.empty()) return;
    sending_.swap(waiting_);
    asio::async_write(socket_, asio::buffer(sending_), [self = shared_from_this()](asio::error_code problem, size_t) {
      self->sending_.clear();
      if (problem) {
        self->close();
      } else {
        self->write();
      }
    });
  }

  tcp::socket socket_;
  LinkSession session_;
  std::function<void(const std::string&)> on_refusal_;
  std::vector<char> buffer_ = std::vector<char>(size_t{1} << 16);
  std::string waiting_;
  std::string sending_;
  double deadline_s_ = clock_s() + hello_timeout_s;
  bool is_refused_ = false;
};

// On Linux, this option lets a game that restarts listen at once. Windows allows that anyway, and there the option
// would let two games take one port.
#ifdef _WIN32
constexpr bool reuses_address = false;
#else
constexpr bool reuses_address = true;
#endif

class LinkServer::Sockets {
 public:
  Sockets(std::shared_ptr<AcousticScene> scene, const LinkOptions& options)
      : tap_(std::move(scene), false),
        host_{std::string(cut_to_bytes(options.game_name, max_frame_name_bytes)), options.secret,
              [this](SceneHandle level) { return tap_.world_of(level); }, [this] { return editor() != nullptr; }},
        acceptor_(context_, endpoint_of(options), reuses_address),
        report_{acceptor_.local_endpoint().port()} {
    tick();
    thread_ = std::thread([this] { run(); });
  }
  Sockets(const Sockets&) = delete;
  Sockets& operator=(const Sockets&) = delete;
  ~Sockets() {
    context_.stop();
    thread_.join();
  }

  [[nodiscard]] LinkReport report() const {
    const std::scoped_lock lock(mutex_);
    return report_;
  }

 private:
  [[nodiscard]] LinkConnection* editor() const {
    const auto found = std::ranges::find_if(connections_, &LinkConnection::is_editor);
    return found != connections_.end() ? found->get() : nullptr;
  }

  void note_refusal(const std::string& reason) {
    const std::scoped_lock lock(mutex_);
    ++report_.refusals;
    report_.last_refusal = reason;
  }

  void run() {
    while (!context_.stopped()) {
      try {
        context_.run();
      } catch (const std::exception& problem) {
        // Running out of memory in the link must not end the game.
        note_refusal(problem.what());
      }
    }
  }

  /// Takes at most one new connection. The few places, which a refused client keeps for a second, slow down guessing.
  void accept() {
    if (is_accepting_ || connections_.size() == most_connections) return;
    is_accepting_ = true;
    acceptor_.async_accept([this](asio::error_code problem, tcp::socket socket) {
      is_accepting_ = false;
      if (problem) return;
      const auto on_refusal = [this](const std::string& reason) { note_refusal(reason); };
      connections_.emplace_back(std::make_shared<LinkConnection>(std::move(socket), host_, on_refusal))->read();
    });
  }

  void tick() {
    timer_.expires_after(std::chrono::milliseconds(10));
    timer_.async_wait([this](asio::error_code) { tick(); });
    std::ranges::for_each(connections_, &LinkConnection::close_if_silent);
    std::erase_if(connections_, [](const auto& connection) { return !connection->is_open(); });
    accept();
    LinkConnection* connected = editor();
    tap_.set_on(connected != nullptr);
    while (const std::optional<GameFrame> frame = tap_.take()) {
      ByteWriter writer;
      frame->write(writer);
      if (connected != nullptr && writer.bytes().size() <= max_link_message_bytes)
        connected->offer({MessageKind::frame, writer.bytes()});
    }
    if (connected != nullptr && clock_s() > next_ping_s_) {
      next_ping_s_ = clock_s() + 1;
      connected->offer({MessageKind::ping});
    }
    const std::scoped_lock lock(mutex_);
    report_.is_connected = connected != nullptr;
  }

  FrameTap tap_;
  LinkHost host_;
  asio::io_context context_;
  tcp::acceptor acceptor_;
  asio::steady_timer timer_{context_};
  std::list<std::shared_ptr<LinkConnection>> connections_;
  bool is_accepting_ = false;
  double next_ping_s_ = 0;
  mutable std::mutex mutex_;
  LinkReport report_;
  std::thread thread_;
};

LinkServer::LinkServer(std::shared_ptr<AcousticScene> scene, const LinkOptions& options) {
  try {
    sockets_ = std::make_unique<Sockets>(std::move(scene), options);
  } catch (const asio::system_error& problem) {
    throw Error(fmt::format("the live link cannot listen at {}, port {}: {}", options.address, options.port,
                            problem.code().message()));
  }
}

LinkServer::~LinkServer() = default;

LinkReport LinkServer::report() const {
  return sockets_->report();
}

}  // namespace earshot
