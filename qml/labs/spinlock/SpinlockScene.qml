pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// The lock's fields above; below them the line of waiters, which moves right towards the holder's box.
LockLayout {
    id: scene

    Caption {
        x: scene.fieldsLeft
        text: scene.view.title
    }

    Words {
        x: scene.fieldsLeft + scene.fieldsWidth - width
        y: -1
        text: scene.view.word
        color: Theme.muted
        font.family: Theme.mono
        font.pixelSize: Theme.controlFont
    }

    Repeater {
        model: scene.view.fields

        Item {
            id: field

            required property string name
            required property string value
            required property string help
            required property int tone
            required property real from
            required property real to

            Cell {
                x: scene.fieldsLeft + field.from * (scene.fieldsWidth + 4)
                y: scene.fieldsBottom - height
                width: (field.to - field.from) * (scene.fieldsWidth + 4) - 4
                name: field.name
                value: field.value
                help: field.help
                color: field.tone === SpinlockView.Holding ? Theme.holdingWash : field.tone === SpinlockView.Waiting ? Theme.waitingWash : Theme.well
            }
        }
    }

    Box {
        x: scene.holderBox.x
        y: scene.holderBox.y
        width: scene.holderBox.width
        height: scene.holderBox.height
        radius: 10
        color: scene.view.held ? Theme.holdingWash : "transparent"
        outline: scene.view.held ? Theme.holding : Theme.line
        outlineWidth: 2

        Note {
            anchors.centerIn: parent
            visible: !scene.view.held
            text: qsTr("no holder")
        }
    }

    Caption {
        y: scene.holderBox.y + (scene.compact ? -18 : scene.holderBox.height - 20)
        visible: !scene.roomy
        text: scene.view.lineTitle
    }

    Caption {
        y: scene.compact ? scene.height - 66 : scene.height - 26
        text: qsTr("Outside the lock")
    }

    Repeater {
        model: scene.view.tokens

        Contender {
            stage: scene
        }
    }
}
