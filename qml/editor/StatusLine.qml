import QtQuick
import QtQuick.Layouts
import Lockstep

// Under the text: the compiler's finding, or else the help for the kernel name at the cursor.
RowLayout {
    id: status

    required property Checker checker
    property string help: ""
    property string place: ""
    readonly property bool failed: checker.error !== ""
    // The file's name goes in last, since arg() would take a "%2" in it for a placeholder.
    readonly property string where: checker.line === 0 ? "" : checker.file === "" ? qsTr("Line %1: ").arg(checker.line) : qsTr("%2, line %1: ").arg(checker.line).arg(checker.file)

    signal errorWanted

    spacing: Theme.gap

    Words {
        objectName: "finding"
        text: status.failed ? status.where + status.checker.error : status.help.replace("\n", "  –  ") || status.checker.warning || qsTr("No errors")
        color: status.failed ? Theme.danger : Theme.muted
        font.pixelSize: Theme.controlFont
        wrapMode: Text.Wrap
        maximumLineCount: status.failed ? 4 : 2
        elide: Text.ElideRight
        verticalAlignment: Text.AlignVCenter
        Layout.fillWidth: true
        Layout.minimumHeight: 34 // two lines, so that the text above does not jump as the cursor moves
        Accessible.role: status.failed ? Accessible.AlertMessage : Accessible.StaticText
        Accessible.name: text
    }

    PushButton {
        visible: status.checker.line > 0
        text: qsTr("Show")
        hint: qsTr("Put the cursor on the error (F8)")
        onClicked: status.errorWanted()
    }

    Note {
        objectName: "place"
        text: status.place
    }
}
