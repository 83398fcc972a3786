import QtQuick
import Lockstep

Window {
    id: window

    title: App.session.title + " – Lockstep"
    color: Theme.window
    minimumWidth: 640
    minimumHeight: 400
    onClosing: close => close.accepted = App.editor.mayClose()

    Connections {
        function onCloseAllowed(): void {
            window.close();
        }

        target: App.editor
    }

    Shell {
        anchors.fill: parent
        onPresentingChanged: window.visibility = presenting ? Window.FullScreen : Window.Windowed
    }
}
