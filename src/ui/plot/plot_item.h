#pragma once

#include <QImage>

#include <functional>
#include <memory>

#include "ui/controls/inked_item.h"
#include "ui/plot/chart.h"

class QCustomPlot;

namespace lockstep::ui {

// Draws a Chart with QCustomPlot. This is the one file that includes it, since it is slow to compile.
class PlotItem : public lockstep::ui::InkedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(lockstep::ui::Chart* chart READ chart WRITE setChart NOTIFY chartChanged)
    Q_PROPERTY(QRectF area READ area NOTIFY areaChanged) // inside the axes

public:
    explicit PlotItem(QQuickItem* parent = nullptr);
    ~PlotItem() override;
    PlotItem(const PlotItem&) = delete;
    PlotItem& operator=(const PlotItem&) = delete;

    [[nodiscard]] Chart* chart() const { return chart_; }
    void setChart(Chart* chart);
    [[nodiscard]] QRectF area() const { return area_; }

    void paint(QPainter* painter) override;

    // For export: paintAfresh() draws the curves themselves rather than the screen's pixels. QCustomPlot
    // needs its own kind of painter for that, which withPainter() makes.
    static void withPainter(QPaintDevice& device, const std::function<void(QPainter&)>& use);
    void paintAfresh(QPainter& painter);

signals:
    void chartChanged();
    void areaChanged();

protected:
    void updatePolish() override;

private:
    QPointer<Chart> chart_;
    std::unique_ptr<QCustomPlot> plot_; // a hidden widget, made on first use
    QImage image_;
    QRectF area_;
};

} // namespace lockstep::ui
