import QtQuick
import Lockstep

// A black screen, for a clicker's blanking button. The next key or click lifts it, and does nothing else.
Rectangle {
    id: curtain

    signal lifted

    function drop(): void {
        visible = true;
        forceActiveFocus();
    }

    function lift(): void {
        visible = false;
        lifted();
    }

    objectName: "curtain"
    visible: false
    z: 1000
    color: Theme.blank
    Keys.onPressed: event => {
        event.accepted = true;
        lift();
    }

    MouseArea {
        anchors.fill: parent
        hoverEnabled: true
        cursorShape: Qt.BlankCursor
        onClicked: curtain.lift()
    }
}
