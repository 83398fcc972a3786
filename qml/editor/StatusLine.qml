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
    readonly property string where: checker.line === 0 ? "" : (checker.file === "" ? "Line " : checker.file + ", line ") + checker.line + ": "

    signal errorWanted

    spacing: Theme.gap

    Words {
        objectName: "finding"
        text: status.failed ? status.where + status.checker.error : status.help.replace("\n", "  –  ") || status.checker.warning || "No errors"
        color: status.failed ? Theme.danger : Theme.muted
        font.pixelSize: 13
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
        text: "Show"
        hint: "Put the cursor on the error (F8)"
        onClicked: status.errorWanted()
    }

    Note {
        objectName: "place"
        text: status.place
    }
}
