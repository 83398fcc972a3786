import QtQuick
import Lockstep

// A thread that is no reader, with what it is doing and a figure on the right.
Item {
    id: line

    required property Player player
    required property int thread
    property string label
    property string role
    property string status
    property alias figure: figure.text
    property string figureHelp

    height: 28

    Token {
        x: 4
        size: 26
        player: line.player
        thread: line.thread
        hue: -1
        text: line.label
        status: line.status
    }

    Caption {
        id: role

        x: 40
        y: 5
        text: line.role
        color: Theme.text
    }

    Note {
        x: role.x + role.width + 8
        y: 5
        text: line.status
    }

    Words {
        id: figure

        anchors.right: parent.right
        y: 5
        font.pixelSize: Theme.noteFont
        font.weight: Font.DemiBold

        Hint {
            text: line.figureHelp
        }
    }
}
