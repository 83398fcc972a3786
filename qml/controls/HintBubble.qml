import QtQuick
import Lockstep

Box {
    id: bubble

    readonly property Item target: Hints.target

    function place(): void {
        const corner = target.mapToItem(parent, 0, 0);
        const below = target.mapToItem(parent, target.width, target.height);
        x = Math.max(6, Math.min((corner.x + below.x - width) / 2, parent.width - width - 6));
        y = below.y + height + 12 > parent.height ? corner.y - height - 6 : below.y + 6;
        visible = true;
    }

    visible: false
    width: words.width + 20
    height: words.height + 14
    radius: 6
    color: Theme.text
    onTargetChanged: {
        visible = false;
        if (target)
            delay.restart();
        else
            delay.stop();
    }

    Timer {
        id: delay

        interval: 450
        onTriggered: bubble.place()
    }

    Words {
        id: words

        anchors.centerIn: parent
        width: Math.min(implicitWidth, 320)
        text: Hints.text
        color: Theme.card
        font.pixelSize: Theme.controlFont
        wrapMode: Text.Wrap
    }
}
