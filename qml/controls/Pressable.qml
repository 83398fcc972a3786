import QtQuick
import QtQuick.Controls.Basic
import Lockstep

// The behaviour of every button. A click does not take the focus, so Space and the arrows go on driving
// the scene.
AbstractButton {
    id: control

    property string hint: ""
    property real ringRadius: 9

    focusPolicy: Qt.TabFocus
    hoverEnabled: true
    opacity: enabled ? 1 : 0.4
    Accessible.role: Accessible.Button
    Accessible.name: text
    Accessible.description: hint
    Keys.onReturnPressed: clicked()
    Keys.onEnterPressed: clicked()
    onClicked: tip.dismissed = true // or it would cover what the click has started

    FocusRing {
        radius: control.ringRadius
        visible: control.activeFocus
    }

    Hint {
        id: tip

        text: control.hint
        focused: control.activeFocus
    }
}
