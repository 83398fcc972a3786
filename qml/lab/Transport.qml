import QtQuick
import QtQuick.Layouts
import Lockstep

Card {
    id: bar

    required property LabSession session
    readonly property Player player: session.player
    readonly property bool fullSpeed: session.mode === LabSession.FullSpeed
    readonly property bool canGoOn: player.live || player.position < player.last
    readonly property string provenance: !fullSpeed ? "Real threads, paced: no timing figures" : session.showsScene ? "Captured at full speed" : session.measuring ? "Measured here, with every event traced" : "Paused: the threads have ended"

    objectName: "transport"
    implicitHeight: 50

    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: 10
        anchors.rightMargin: bar.fullSpeed && bar.session.showsScene ? 10 : Theme.padding
        spacing: 6

        PushButton {
            text: "Reset"
            hint: bar.fullSpeed && bar.session.showsScene ? "Go to the start of the capture (R)" : "Start again with new threads (R)"
            onClicked: bar.session.reset()
        }

        PushButton {
            text: "Back"
            hint: "Real threads cannot rewind, so this moves back through the recording (Left)"
            visible: bar.session.showsScene
            enabled: bar.player.position > bar.player.first
            onClicked: bar.player.seek(bar.player.position - 1)
        }

        PushButton {
            objectName: "play"
            text: bar.player.playing || bar.session.measuring ? "Pause" : "Play"
            hint: "Play or pause (Space)"
            primary: bar.session.showsScene
            Layout.preferredWidth: 70
            onClicked: bar.session.togglePlay()
        }

        PushButton {
            text: "Step"
            hint: "One transition of the next thread (Right). Click a thread to choose it yourself."
            visible: bar.session.showsScene
            enabled: bar.canGoOn
            onClicked: bar.player.step()
        }

        PushButton {
            text: "Skip"
            hint: "On to the next key event (Shift+Right)"
            visible: bar.session.showsScene
            enabled: bar.canGoOn
            onClicked: bar.player.skip()
        }

        PushButton {
            objectName: "capture"
            text: bar.session.capturing ? "Capturing…" : "Capture"
            hint: "Record the next few thousand events, and play them in the scene (C)"
            primary: true
            visible: !bar.session.showsScene
            enabled: !bar.session.capturing
            onClicked: bar.session.capture()
        }

        SpeedTrack {
            visible: bar.session.showsScene
            speed: bar.player.speed
            Layout.leftMargin: 8
            onChosen: speed => bar.player.speed = speed
        }

        Note {
            text: bar.provenance
            horizontalAlignment: Text.AlignRight
            wrapMode: Text.Wrap
            Layout.fillWidth: true
        }

        PushButton {
            text: "Run again"
            hint: "Drop the capture, and go back to the plots"
            visible: bar.fullSpeed && bar.session.showsScene
            onClicked: bar.session.leaveCapture()
        }
    }
}
