import QtQuick

// The choices of a menu or a combo box. A long list scrolls.
ListView {
    implicitHeight: Math.min(contentHeight, 480)
    clip: true
    interactive: contentHeight > height
    boundsBehavior: Flickable.StopAtBounds
    highlightMoveDuration: 0
}
