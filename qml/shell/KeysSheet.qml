import QtQuick
import Lockstep

Rectangle {
    id: sheet

    component Entry: Row {
        property alias keys: name.text
        property alias does: meaning.text

        Words {
            id: name

            width: 116
            font.weight: Font.DemiBold
        }

        Words {
            id: meaning
        }
    }

    component Heading: Words {
        font.pixelSize: 18
        font.weight: Font.Bold
    }

    objectName: "keys"
    visible: false
    color: "#99000000"

    MouseArea {
        anchors.fill: parent
        hoverEnabled: true
        onClicked: sheet.visible = false
    }

    Card {
        anchors.centerIn: parent
        width: column.width + 56
        height: column.height + 48
        Accessible.role: Accessible.Dialog
        Accessible.name: "Keys"

        Row {
            id: column

            anchors.centerIn: parent
            spacing: 36

            Column {
                spacing: 8

                Heading { text: "Everywhere" }
                Entry { keys: "Space"; does: "Play or pause" }
                Entry { keys: "Right, Left"; does: "One step forward or back" }
                Entry { keys: "Home, End"; does: "The first or the last step" }
                Entry { keys: "1 to 9"; does: "Step that thread" }
                Entry { keys: "R"; does: "Reset" }
                Entry { keys: "Tab, Esc"; does: "Through the controls; back to the scene" }
                Entry { keys: "Ctrl+1 to 9"; does: "Open that page" }
                Entry { keys: "Ctrl +, −, 0"; does: "Zoom in, out, or back to normal" }
                Entry { keys: "F11"; does: "Present: full screen, in large type" }
                Entry { keys: "PgDn, PgUp"; does: "Forward or back, from a clicker" }
                Entry { keys: "B"; does: "Blank the screen while presenting" }
                Entry { keys: "F1"; does: "This list" }
                Entry { keys: "Ctrl+Q"; does: "Quit" }

                Heading { text: "Lessons"; topPadding: 10 }
                Entry { keys: "A to E"; does: "Predict that answer" }
                Entry { keys: "Page Down, Up"; does: "Run the step and go on; go back" }

                Heading { text: "This machine"; topPadding: 10 }
                Entry { keys: "Space"; does: "Start or cancel a sweep" }
                Entry { keys: "Ctrl+O, S"; does: "Open or save results" }

                Heading { text: "Reports"; topPadding: 10 }
                Entry { keys: "Ctrl+O, V"; does: "Open or paste a report" }
            }

            Column {
                spacing: 8

                Heading { text: "Labs" }
                Entry { keys: "Shift+Right"; does: "Skip to the next key event" }
                Entry { keys: "F"; does: "Switch an incident’s fix on or off" }
                Entry { keys: "C"; does: "Capture, at full speed" }
                Entry { keys: "F9"; does: "Fold or unfold the side panel" }

                Heading { text: "Races"; topPadding: 10 }
                Entry { keys: "0"; does: "Step RCU" }
                Entry { keys: "Alt+1 to 9"; does: "Drain that thread’s store buffer" }
                Entry { keys: "F, H"; does: "Find a failure; hints on or off" }
                Entry { keys: "Ctrl+C, V"; does: "Copy or paste the schedule" }
                Entry { keys: "Ctrl+E"; does: "Edit the scenario, or step it" }
                Entry { keys: "Ctrl+N, O, S"; does: "New, open, save" }
                Entry { keys: "Ctrl+M"; does: "Save this moment" }
            }
        }
    }
}
