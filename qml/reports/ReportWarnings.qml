pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// A banner that scrolls. A warning about a line leads to that line.
Box {
    id: banner

    required property ReportsSession session

    objectName: "warnings"
    visible: session.warnings.length > 0
    implicitHeight: Math.min(list.contentHeight, 70) + 6
    radius: 8
    color: Theme.waitingWash
    outline: Theme.waiting
    Accessible.role: Accessible.AlertMessage
    Accessible.name: session.warnings[0] ?? ""

    Scroller {
        id: list

        anchors.fill: parent
        anchors.margins: Theme.labelGap
        anchors.leftMargin: Theme.groupGap
        spacing: Theme.lineGap

        Repeater {
            model: banner.session.warnings.length

            Pressable {
                id: warning

                required property int index
                readonly property bool leads: /^(\w+: )?Line \d/.test(text)

                width: parent ? parent.width : 0
                text: banner.session.warnings[index] ?? ""
                hint: leads ? qsTr("Show this line") : ""
                focusPolicy: leads ? Qt.TabFocus : Qt.NoFocus
                onClicked: banner.session.showWarning(index)

                contentItem: Words {
                    text: warning.text
                    font.pixelSize: Theme.controlFont
                    font.underline: warning.leads && warning.hovered
                    wrapMode: Text.Wrap
                }
            }
        }
    }
}
