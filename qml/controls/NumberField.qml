import QtQuick
import QtQuick.Controls.Basic
import Lockstep

TextField {
    id: control

    property bool wrong: false

    implicitWidth: 84
    implicitHeight: 28
    padding: Theme.labelGap
    rightPadding: Theme.groupGap
    color: Theme.text
    selectionColor: Theme.accent
    selectedTextColor: Theme.textOnAccent
    font.family: Theme.mono
    font.pixelSize: Theme.controlFont
    horizontalAlignment: TextInput.AlignRight
    verticalAlignment: TextInput.AlignVCenter
    selectByMouse: true
    maximumLength: 24
    onActiveFocusChanged: {
        if (activeFocus)
            selectAll();
    }

    background: Box {
        radius: 6
        color: Theme.card
        outline: control.wrong ? Theme.danger : control.activeFocus ? Theme.accent : Theme.line
        outlineWidth: control.activeFocus || control.wrong ? 2 : 1
    }
}
