#pragma once

#include <QEventLoop>
#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <stop_token>

#include "core/base/error.h"
#include "core/base/formats/json_text.h"

class QWebSocket;

namespace earshot {

/// Calls the Wwise Authoring API (WAAPI) over WAMP on a WebSocket. Each function blocks until Wwise has answered, and
/// throws an Error if Wwise refuses, disconnects or stays silent. The program must have a QCoreApplication.
class WampClient {
 public:
  /// A request through `stop` makes the function that is waiting throw.
  WampClient(std::string address, std::chrono::milliseconds timeout, std::stop_token stop);
  ~WampClient();

  Json call(std::string_view uri, const Json& arguments = Json::object(), const Json& options = Json::object());

  /// Makes a call that tidies up, even after a stop request. It waits only briefly, and returns whether it succeeded.
  bool try_last_call(std::string_view uri, const Json& arguments);

 private:
  /// `goal` completes the sentence "Wwise did not ...".
  void wait_until(const std::function<bool()>& is_done, std::string_view goal);
  Json next_message(std::string_view goal);
  void send(const Json& message);

  std::string address_;
  std::chrono::milliseconds timeout_;
  std::stop_token stop_;
  std::deque<std::string> received_;
  uint64_t last_request_ = 0;
  bool has_connected_ = false;
  /// The loop is made before the socket, because it gives a new thread the event dispatcher that the socket needs.
  QEventLoop loop_;
  std::unique_ptr<QWebSocket> socket_;
};

}  // namespace earshot
