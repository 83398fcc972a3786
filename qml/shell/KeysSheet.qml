import QtQuick
import Lockstep

Rectangle {
    id: sheet

    component Entry: Row {
        property alias keys: name.text
        property alias does: meaning.text

        Words {
            id: name

            width: 150
            font.weight: Font.DemiBold
        }

        Words {
            id: meaning
        }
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

        Column {
            id: column

            anchors.centerIn: parent
            spacing: 9

            Words {
                text: "Keys"
                font.pixelSize: 20
                font.weight: Font.Bold
            }

            Entry { keys: "Space"; does: "Play or pause" }
            Entry { keys: "Right, Left"; does: "One step forward or back" }
            Entry { keys: "Shift+Right"; does: "Skip to the next key event" }
            Entry { keys: "Home, End"; does: "The start or the end of the recording" }
            Entry { keys: "1 to 9"; does: "Step that thread" }
            Entry { keys: "R"; does: "Reset" }
            Entry { keys: "F"; does: "Switch an incident’s fix on or off" }
            Entry { keys: "C"; does: "Capture, at full speed" }
            Entry { keys: "Tab, Esc"; does: "Go through the controls; back to the scene" }
            Entry { keys: "Ctrl+1 to 9"; does: "Open that page" }
            Entry { keys: "Ctrl +, −, 0"; does: "Zoom in, out, or back to normal" }
            Entry { keys: "F9"; does: "Fold or unfold the side panel" }
            Entry { keys: "F11"; does: "Present: full screen, in large type" }
            Entry { keys: "F1"; does: "This list" }
            Entry { keys: "Ctrl+Q"; does: "Quit" }
        }
    }
}
