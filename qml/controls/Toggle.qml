import QtQuick
import Lockstep

// An on-off switch. The owner sets `on` in answer to `clicked`.
Pressable {
    id: control

    property bool on: false

    implicitHeight: 32
    leftPadding: Theme.gutter + Theme.padding
    rightPadding: Theme.groupGap
    implicitWidth: implicitContentWidth + leftPadding + rightPadding
    Accessible.role: Accessible.CheckBox
    Accessible.checked: on

    contentItem: Words {
        text: control.text
        font.pixelSize: Theme.controlFont
        font.weight: Font.DemiBold
        verticalAlignment: Text.AlignVCenter
    }

    background: Item {
        Box {
            x: 2
            y: 6
            width: 37
            height: 20
            radius: 10
            color: control.on ? Theme.holding : Theme.muted

            Box {
                x: control.on ? 19 : 2
                y: 2
                width: 16
                height: 16
                radius: 8
                color: Theme.card

                Behavior on x {
                    Glide {
                        duration: 120
                    }
                }
            }
        }
    }
}
