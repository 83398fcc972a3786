import QtQuick
import Lockstep

// A lesson or an exercise, and how far the user has got with it.
Pressable {
    id: card

    required property string name
    required property int number
    required property string title
    required property string summary
    required property string status
    required property bool done

    text: title
    implicitHeight: 102
    ringRadius: 12
    Accessible.description: summary + " " + status
    onClicked: App.classroom.open(name)

    contentItem: Item {
        Box {
            x: 12
            y: 12
            width: 30
            height: 30
            radius: 15
            color: card.done ? Theme.holding : Theme.accentWash

            Words {
                anchors.centerIn: parent
                text: card.done ? "✓" : card.number
                color: card.done ? Theme.textOnAccent : Theme.accent
                font.weight: Font.Bold
            }
        }

        Words {
            x: 52
            y: 11
            width: card.width - 62
            text: card.title
            font.pixelSize: Theme.leadFont
            font.weight: Font.DemiBold
            elide: Text.ElideRight
        }

        Note {
            x: 52
            y: 32
            width: card.width - 62
            text: card.summary
            wrapMode: Text.Wrap
            maximumLineCount: 3
            elide: Text.ElideRight
        }

        Caption {
            x: 52
            y: card.height - 22
            text: card.status
            color: card.done ? Theme.holding : Theme.accent
        }
    }

    background: Card {
        outline: card.hovered ? Theme.accent : Theme.line
    }
}
