#pragma once

#include <QTimer>

#include "core/runtime/link/game_frame.h"
#include "core/runtime/link/link_messages.h"

class QTcpSocket;

namespace earshot {

struct LinkAddress {
  QString host;
  uint16_t port = 0;
  QString secret;
};

/// The editor's end of the live link. Until it is closed or refused, it keeps trying to connect.
class LinkClient : public QObject {
  Q_OBJECT
 public:
  enum class State : uint8_t { closed, waiting, connected };

  LinkClient();
  ~LinkClient() override;

  void open(const LinkAddress& address);
  void close();
  void send(const LinkMessage& message);

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] const std::string& game_name() const { return game_name_; }
  /// Returns why the latest connection ended or could not be made, or an empty string.
  [[nodiscard]] const QString& problem() const { return problem_; }

 Q_SIGNALS:
  void state_changed();
  /// These are all the frames that have arrived since the last signal, oldest first.
  void received(const std::vector<GameFrame>& frames);
  /// The game has taken what was sent. The warning may be empty.
  void done(const std::string& warning);

 private:
  void tick();
  void read();
  void take(const LinkMessage& message, std::vector<GameFrame>& frames);
  void drop(State next, const QString& problem);

  std::unique_ptr<QTcpSocket> socket_;
  LinkAddress address_;
  State state_ = State::closed;
  std::string game_name_;
  QString problem_;
  MessageSplitter splitter_{"the game"};
  int silent_ticks_ = 0;
  QTimer timer_;
};

}  // namespace earshot
