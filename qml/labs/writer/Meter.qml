import QtQuick
import Lockstep

// A named reading over a bar, which turns red when something has gone wrong.
Item {
    id: meter

    required property string name
    required property string reading
    required property real fill
    required property bool alarm
    required property string help

    Accessible.role: Accessible.StaticText
    Accessible.name: name + ": " + reading

    Caption {
        text: meter.name
    }

    Words {
        objectName: "meter " + meter.name
        anchors.right: parent.right
        text: meter.reading
        color: meter.alarm ? Theme.danger : Theme.text
        font.pixelSize: Theme.noteFont
        font.weight: Font.DemiBold
    }

    Box {
        y: 18
        width: meter.width
        height: 7
        radius: 3
        color: Theme.well

        Box {
            width: parent.width * meter.fill
            height: parent.height
            radius: 3
            color: meter.alarm ? Theme.danger : Theme.accent
        }
    }

    Hint {
        text: meter.help
    }
}
