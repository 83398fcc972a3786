#pragma once

#include <QQuickWindow>
#include <QTimer>

#include <filesystem>

namespace lockstep::ui {

// What the window remembers from one run to the next.
struct WindowState {
    QSize size; // when it is neither maximised nor presenting; invalid until the user has chosen one
    bool maximised = false;
    QString theme; // "light", "dark", or empty to follow the desktop
    double zoom = 1;

    bool operator==(const WindowState&) const = default;
};

// Whatever is missing or damaged takes its default, and an empty path gives them all.
WindowState readWindowState(const std::filesystem::path& file);

// Writes down what the user changes in Main.qml's window. So a size or a theme that came from the command
// line or the desktop is not remembered.
class WindowStateKeeper {
public:
    WindowStateKeeper(std::filesystem::path file, QQuickWindow& window);
    ~WindowStateKeeper() { keep(); }
    WindowStateKeeper(const WindowStateKeeper&) = delete;
    WindowStateKeeper& operator=(const WindowStateKeeper&) = delete;

private:
    [[nodiscard]] WindowState look() const;
    void keep();

    std::filesystem::path file_;
    QQuickWindow& window_;
    WindowState seen_;
    QTimer settling_;
};

} // namespace lockstep::ui
