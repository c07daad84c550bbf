#include "widgets/model/game/link_client.h"

#include <fmt/format.h>

#include <QNetworkProxy>
#include <QTcpSocket>

#include "core/base/error.h"
#include "widgets/qt_text.h"

namespace earshot {

LinkClient::LinkClient() : socket_(std::make_unique<QTcpSocket>()) {
  socket_->setProxy(QNetworkProxy::NoProxy);
  // What does not fit waits in the game, which then drops frames.
  socket_->setReadBufferSize(qint64{4} << 20);
  timer_.setInterval(std::chrono::milliseconds(500));
  connect(&timer_, &QTimer::timeout, this, &LinkClient::tick);
  connect(socket_.get(), &QTcpSocket::connected, this, [this] {
    socket_->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    send(LinkMessage::hello(address_.secret.toStdString()));
  });
  connect(socket_.get(), &QTcpSocket::readyRead, this, &LinkClient::read);
  connect(socket_.get(), &QTcpSocket::errorOccurred, this, [this] {
    if (state_ != State::closed) drop(State::waiting, socket_->errorString());
  });
}

LinkClient::~LinkClient() {
  socket_->disconnect(this);
}

void LinkClient::open(const LinkAddress& address) {
  address_ = address;
  drop(State::waiting, {});
  timer_.start();
  tick();
}

void LinkClient::close() {
  drop(State::closed, {});
}

void LinkClient::drop(State next, const QString& problem) {
  state_ = next;
  problem_ = problem;
  socket_->abort();
  if (next == State::closed) timer_.stop();
  Q_EMIT state_changed();
}

void LinkClient::send(const LinkMessage& message) {
  socket_->write(QByteArray::fromStdString(message.bytes()));
}

void LinkClient::tick() {
  // Ticks are counted instead of seconds, so that a stall of the editor is not taken for one of the game.
  constexpr int most_silent_ticks = 12;
  if (socket_->state() == QAbstractSocket::UnconnectedState) {
    splitter_ = MessageSplitter("the game");
    silent_ticks_ = 0;
    socket_->connectToHost(address_.host, address_.port);
  } else if (++silent_ticks_ > most_silent_ticks) {
    drop(State::waiting, "The game does not answer");
  } else if (state_ == State::connected) {
    send({MessageKind::ping});
  }
}

void LinkClient::take(const LinkMessage& message, std::vector<GameFrame>& frames) {
  ByteReader reader = splitter_.reader_of(message);
  switch (message.kind) {
    case MessageKind::hello:
      game_name_ = printable(message.body);
      state_ = State::connected;
      problem_.clear();
      Q_EMIT state_changed();
      break;
    case MessageKind::frame:
      frames.push_back(GameFrame::read(reader));
      break;
    case MessageKind::done:
      Q_EMIT done(printable(message.body));
      break;
    case MessageKind::ping:
      break;
    case MessageKind::goodbye:
      splitter_.refuse("closed the connection: " + printable(message.body));
    default:
      splitter_.refuse(
          fmt::format("sent a message of kind {}, which the editor does not take", static_cast<int>(message.kind)));
  }
}

void LinkClient::read() {
  silent_ticks_ = 0;
  splitter_.add(socket_->readAll().toStdString());
  std::vector<GameFrame> frames;
  try {
    while (const std::optional<LinkMessage> message = splitter_.next()) take(*message, frames);
  } catch (const Error& refusal) {
    // Connecting again would only repeat the refusal.
    drop(State::closed, to_qt(as_sentence(refusal.what())));
  }
  if (!frames.empty() && state_ == State::connected) Q_EMIT received(frames);
}

}  // namespace earshot
