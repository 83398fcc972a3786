import QtQuick
import Lockstep

// A thread. Clicking it steps that thread.
Pressable {
    id: token

    required property Player player
    required property int thread
    property int hue: thread
    property string status: ""
    property real size: 36

    objectName: "token " + text
    implicitWidth: size
    implicitHeight: size
    ringRadius: size
    hint: (status === "" ? "" : text + ": " + status + ". ") + (thread < 9 ? qsTr("Click to step %1, or press %2.").arg(text).arg(thread + 1) : qsTr("Click to step %1.").arg(text))
    Accessible.name: qsTr("Step %1").arg(text)
    onClicked: player.stepThread(thread)

    background: Box {
        radius: width / 2
        color: Qt.lighter(Theme.threadColour(token.hue), token.hovered ? 1.15 : 1)

        // Marks the thread that has just moved.
        Box {
            anchors.fill: parent
            anchors.margins: token.size < 26 ? -Theme.lineGap : -Theme.labelGap
            visible: token.player.actor === token.thread
            radius: width / 2
            outline: Theme.text
            outlineWidth: 2
        }
    }

    contentItem: Words {
        text: token.text
        color: "white"
        font.pixelSize: Math.max(Theme.leastFont, Math.round(token.size * (token.text.length > 2 ? 0.36 : 0.4)))
        font.weight: Font.Bold
        horizontalAlignment: Text.AlignHCenter
        verticalAlignment: Text.AlignVCenter
    }
}
