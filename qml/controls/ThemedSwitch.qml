import QtQuick
import QtQuick.Templates as T
import Lockstep

// Qt's Switch. Like a Pressable, it takes the focus from Tab but not from a click.
T.Switch {
    id: control

    property string hint: ""

    function flip(): void {
        toggle();
        toggled();
    }

    implicitWidth: implicitContentWidth + leftPadding + rightPadding
    implicitHeight: 32
    leftPadding: indicator.x + indicator.width + Theme.itemGap
    rightPadding: Theme.groupGap
    opacity: enabled ? 1 : 0.4
    focusPolicy: Qt.TabFocus
    hoverEnabled: true
    Accessible.name: text
    Accessible.description: hint
    Keys.onReturnPressed: flip()
    Keys.onEnterPressed: flip()
    onToggled: tip.dismissed = true

    contentItem: Words {
        text: control.text
        font.pixelSize: Theme.controlFont
        font.weight: Font.DemiBold
        verticalAlignment: Text.AlignVCenter
    }

    indicator: Box {
        x: Theme.lineGap
        y: (control.height - height) / 2
        width: 38
        height: 20
        radius: 10
        color: control.checked ? Theme.holding : Theme.muted

        Box {
            x: y + control.visualPosition * (parent.width - parent.height)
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

    FocusRing {
        visible: control.activeFocus
    }

    Hint {
        id: tip

        text: control.hint
        focused: control.activeFocus
    }
}
