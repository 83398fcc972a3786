import QtQuick
import Lockstep

// A named piece of shared memory. It is outlined for a moment when its value changes.
Rectangle {
    id: cell

    property string name
    property string value
    property string help

    implicitHeight: 52
    radius: 7
    color: Theme.well
    border.color: flash.running ? Theme.text : Theme.line
    border.width: flash.running ? 2 : 1
    Accessible.role: Accessible.StaticText
    Accessible.name: name + ": " + value
    onValueChanged: {
        if (width > 0)
            flash.restart();
    }

    Timer {
        id: flash

        interval: 2 * Theme.move
    }

    Column {
        anchors.centerIn: parent

        Note {
            anchors.horizontalCenter: parent.horizontalCenter
            text: cell.name
        }

        Words {
            anchors.horizontalCenter: parent.horizontalCenter
            text: cell.value
            font.family: Theme.mono
            font.pixelSize: 18
            font.weight: Font.Bold
        }
    }

    Hint {
        text: cell.help
    }
}
