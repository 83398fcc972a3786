import QtQuick
import Lockstep

Window {
    id: window

    title: App.session.title + " – Lockstep"
    color: Theme.window
    minimumWidth: 640
    minimumHeight: 400

    Shell {
        anchors.fill: parent
        onPresentingChanged: window.visibility = presenting ? Window.FullScreen : Window.Windowed
    }
}
