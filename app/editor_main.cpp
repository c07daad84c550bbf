#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>
#include <QScreen>
#include <QTextDocument>
#include <iostream>

#include "widgets/qt_text.h"
#include "widgets/window/application.h"
#include "widgets/window/main_window.h"
#include "widgets/window/theme.h"

namespace {

int run_editor(const QApplication& application) {
  earshot::apply_theme();
  QCommandLineParser parser;
  parser.setApplicationDescription("An editor for game acoustics. earshot-cli does the same without a window.");
  parser.addHelpOption();
  parser.addPositionalArgument("file", "A project, a bake, or meshes to import.", "[file...]");
  parser.process(application);
  std::vector<std::filesystem::path> files;
  for (const QString& name : parser.positionalArguments()) files.push_back(earshot::path_from_qt(name));

  earshot::MainWindow window;
  // A window as high as the screen has no room for its title bar, unless it is maximised.
  if (window.height() >= window.screen()->availableSize().height()) window.setWindowState(Qt::WindowMaximized);
  window.show();
  QTimer::singleShot(0, &window, [&] { window.start(files); });
  return QApplication::exec();
}

}  // namespace

int main(int argc, char** argv) {
  earshot::prepare_application();
  const earshot::Application application(argc, argv);
  try {
    return run_editor(application);
  } catch (const std::exception& problem) {
    std::cerr << "error: " << problem.what() << '\n';
    // On Windows, a program with a window has no standard error.
    if (QGuiApplication::platformName() == "windows")
      QMessageBox::critical(nullptr, "Earshot cannot start", Qt::convertFromPlainText(problem.what()));
    return 2;
  }
}
