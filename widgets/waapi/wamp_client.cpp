#include "widgets/waapi/wamp_client.h"

#include <fmt/format.h>

#include <QDeadlineTimer>
#include <QNetworkProxy>
#include <QTimer>
#include <QWebSocket>
#include <QWebSocketHandshakeOptions>

namespace earshot {
namespace {

/// The first item of each WAMP message.
enum WampCode : uint8_t {
  wamp_hello = 1,
  wamp_welcome = 2,
  wamp_goodbye = 6,
  wamp_error = 8,
  wamp_call = 48,
  wamp_result = 50
};

/// Returns the keyword arguments of a result, which WAMP leaves out if they are empty.
Json keyword_results(const Json& message) {
  return message.size() > 4 && message[4].is_object() ? message[4] : Json::object();
}

/// Returns an error's URI and its arguments, shortened because they may quote a whole impulse response.
std::string cause_of_refusal(const Json& message) {
  constexpr size_t most_bytes = 400;
  std::string cause;
  for (size_t place = 4; place < message.size(); ++place) {
    if (!message[place].empty()) cause += ' ' + printable(format_json_line(message[place]).substr(0, most_bytes));
  }
  return cause;
}

}  // namespace

WampClient::WampClient(std::string address, std::chrono::milliseconds timeout, std::stop_token stop)
    : address_(std::move(address)), timeout_(timeout), stop_(std::move(stop)), socket_(std::make_unique<QWebSocket>()) {
  const QUrl url(QString::fromStdString(address_), QUrl::StrictMode);
  if (url.scheme() != "ws" || url.host().isEmpty())
    throw Error(
        fmt::format(R"(the address of Wwise must have the form ws://HOST:PORT/waapi, and "{}" does not)", address_));
  QObject::connect(socket_.get(), &QWebSocket::textMessageReceived, socket_.get(),
                   [this](const QString& text) { received_.push_back(text.toStdString()); });
  QWebSocketHandshakeOptions handshake;
  handshake.setSubprotocols({"wamp.2.json"});
  socket_->setProxy(QNetworkProxy::NoProxy);
  socket_->open(url, handshake);
  wait_until([this] { return socket_->state() == QAbstractSocket::ConnectedState; }, "accept the connection");
  has_connected_ = true;
  send(Json::array({wamp_hello, "realm1", {{"roles", {{"caller", Json::object()}}}}}));
  if (const Json answer = next_message("open a session"); answer[0] != wamp_welcome)
    throw Error(fmt::format("Wwise at {} refused the session: {}", address_, format_json_line(answer.back())));
}

WampClient::~WampClient() {
  socket_->sendTextMessage(QString(R"([%1,{},"wamp.close.normal"])").arg(static_cast<int>(wamp_goodbye)));
  socket_->flush();
  socket_->close();
}

Json WampClient::call(std::string_view uri, const Json& arguments, const Json& options) {
  send(Json::array({wamp_call, ++last_request_, options, uri, Json::array(), arguments}));
  // The late answer to a call that was given up is skipped.
  while (true) {
    const Json message = next_message(fmt::format("answer {}", uri));
    if (message[0] == wamp_result && message[1] == last_request_) return keyword_results(message);
    if (message[0] == wamp_error && message.size() > 4 && message[2] == last_request_) {
      throw Error(fmt::format("Wwise refused {}:{}", uri, cause_of_refusal(message)));
    }
  }
}

bool WampClient::try_last_call(std::string_view uri, const Json& arguments) {
  stop_ = {};
  timeout_ = std::min(timeout_, std::chrono::milliseconds(2000));
  try {
    call(uri, arguments);
    return true;
  } catch (const Error&) {
    return false;
  }
}

void WampClient::wait_until(const std::function<bool()>& is_done, std::string_view goal) {
  const QDeadlineTimer deadline(timeout_);
  // The timer only wakes the loop, so that it notices a stop request or the deadline.
  QTimer waker;
  waker.start(std::chrono::milliseconds(20));
  while (!is_done()) {
    if (stop_.stop_requested()) throw Error("the sending was cancelled");
    if (socket_->state() == QAbstractSocket::UnconnectedState) {
      if (has_connected_)
        throw Error(fmt::format("the connection to {} was lost, and Wwise did not {}", address_, goal));
      throw Error(
          fmt::format("no Wwise is listening at {} ({}). Open your project in Wwise, and enable the Wwise Authoring "
                      "API in its user preferences",
                      address_, socket_->errorString().toStdString()));
    }
    if (deadline.hasExpired()) {
      throw Error(fmt::format("Wwise at {} did not {} within {:g} s. Close any dialog that is open in Wwise", address_,
                              goal, std::chrono::duration<double>(timeout_).count()));
    }
    loop_.processEvents(QEventLoop::WaitForMoreEvents);
  }
}

Json WampClient::next_message(std::string_view goal) {
  wait_until([this] { return !received_.empty(); }, goal);
  Json message = Json::parse(received_.front(), nullptr, false);
  received_.pop_front();
  if (!message.is_array() || message.size() < 2)
    throw Error(fmt::format("the program at {} is not Wwise, because its answer is not a WAMP message", address_));
  return message;
}

void WampClient::send(const Json& message) {
  socket_->sendTextMessage(QString::fromStdString(message.dump()));
  socket_->flush();
}

}  // namespace earshot
