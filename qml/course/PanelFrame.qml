import QtQuick
import QtQuick.Layouts
import Lockstep

// What a lesson and an exercise have in common: a caption, a way out, text that scrolls, and buttons.
ColumnLayout {
    id: frame

    property string caption: ""
    property string heading: ""
    readonly property real textWidth: scroller.width - 16
    default property alias content: scroller.content
    property alias buttons: footer.data

    // Brings the top of what has just appeared into view.
    function reveal(item: Item): void {
        revealed.item = item;
        revealed.restart();
    }

    function scrollBy(distance: real): bool {
        const to = Math.max(0, Math.min(scroller.contentY + distance * scroller.height, scroller.contentHeight - scroller.height));
        const moves = Math.abs(to - scroller.contentY) > 24;
        scroller.contentY = to;
        return moves;
    }

    spacing: Theme.itemGap
    onHeadingChanged: scroller.contentY = 0

    // Once the text has been laid out.
    Timer {
        id: revealed

        property Item item: null

        interval: 40
        onTriggered: scroller.contentY = Math.max(0, Math.min(item.y, scroller.contentHeight - scroller.height))
    }

    RowLayout {
        Layout.leftMargin: Theme.labelGap
        Layout.rightMargin: Theme.groupGap

        Caption {
            text: frame.caption
            elide: Text.ElideRight
            Layout.fillWidth: true
        }

        PushButton {
            text: qsTr("Close")
            hint: qsTr("Back to the course. Your place is kept.")
            implicitHeight: 26
            onClicked: App.classroom.close()
        }
    }

    Title {
        objectName: "step title"
        text: frame.heading
        font.pixelSize: Theme.headingFont
        wrapMode: Text.Wrap
        Layout.leftMargin: Theme.labelGap
    }

    Banner {
        objectName: "not saved"
        text: App.classroom.savingTrouble || App.classroom.savingNotice
        severe: App.classroom.savingTrouble !== ""
        type: Theme.noteFont
        Layout.fillWidth: true
        Layout.leftMargin: Theme.labelGap
        Layout.rightMargin: Theme.groupGap
    }

    Scroller {
        id: scroller

        spacing: Theme.groupGap
        Layout.fillWidth: true
        Layout.fillHeight: true
    }

    RowLayout {
        id: footer

        spacing: Theme.itemGap
        Layout.leftMargin: Theme.labelGap
        Layout.rightMargin: Theme.groupGap
    }
}
