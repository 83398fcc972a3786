import QtQuick
import Lockstep

Window {
    id: window

    property alias zoom: shell.wantedZoom
    property alias presenting: shell.presenting
    readonly property bool dark: Theme.dark
    property bool keepsSize: false // even while presenting, for a picture
    property bool wasMaximised: false

    title: qsTr("%1 – Lockstep").arg(App.session.title)
    color: Theme.window
    minimumWidth: 640
    minimumHeight: 400
    onClosing: close => close.accepted = App.mayClose()
    onPresentingChanged: {
        if (keepsSize)
            return;
        if (presenting)
            wasMaximised = visibility === Window.Maximized;
        visibility = presenting ? Window.FullScreen : wasMaximised ? Window.Maximized : Window.Windowed;
    }

    Connections {
        function onCloseWanted(): void {
            window.close();
        }

        target: App
    }

    Shell {
        id: shell

        anchors.fill: parent
    }
}
