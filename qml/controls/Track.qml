import QtQuick
import QtQuick.Controls.Basic
import Lockstep

Slider {
    id: control

    implicitWidth: 120
    implicitHeight: 22
    padding: 0
    focusPolicy: Qt.TabFocus
    opacity: enabled ? 1 : 0.4

    background: Box {
        y: (control.height - height) / 2
        width: control.width
        height: 4
        radius: 2
        color: Theme.line

        Box {
            width: control.visualPosition * parent.width
            height: parent.height
            radius: 2
            color: Theme.accent
        }
    }

    handle: Box {
        x: control.visualPosition * (control.width - width)
        y: (control.height - height) / 2
        width: 14
        height: 14
        radius: 7
        color: Theme.accent

        FocusRing {
            anchors.margins: -Theme.labelGap
            radius: 11
            visible: control.activeFocus
        }
    }
}
