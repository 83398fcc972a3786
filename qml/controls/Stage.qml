import QtQuick

// Scales a scene that was laid out for a small window up to fill a large one, text and all.
Item {
    id: stage

    default property alias content: board.data
    property size least: Qt.size(740, 250)
    property real tallest: least.height * 1.3
    readonly property real fit: Math.max(0.1, Math.min(width / least.width, height / least.height, 2))

    // Tokens glide only once the layout holds still: not as the page opens, nor while it is resized.
    readonly property bool settled: !settling.running

    onWidthChanged: settling.restart()
    onHeightChanged: settling.restart()

    Timer {
        id: settling

        interval: 100
        running: true
    }

    Item {
        id: board

        anchors.centerIn: parent
        width: stage.width / stage.fit
        height: Math.min(stage.height / stage.fit, stage.tallest)
        scale: stage.fit
    }
}
