import QtQuick
import Lockstep

// A named piece of shared memory. It is outlined for a moment when its value changes.
Box {
    id: cell

    property string name
    property string value
    property string help

    implicitHeight: 52
    radius: 7
    color: Theme.well
    outline: flash.running ? Theme.text : Theme.line
    outlineWidth: flash.running ? 2 : 1
    Accessible.role: Accessible.StaticText
    Accessible.name: name + ": " + value
    onValueChanged: flash.restart()
    Component.onCompleted: flash.stop()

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
            font.pixelSize: Theme.headingFont
            font.weight: Font.Bold
        }
    }

    Hint {
        text: cell.help
    }
}
